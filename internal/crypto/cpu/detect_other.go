//go:build !(amd64 || arm64) || purego

package cpu

func detect() hardware { return hardware{levels: []Level{LevelGeneric}} }

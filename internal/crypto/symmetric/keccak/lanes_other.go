//go:build !amd64 || purego

package keccak

func launch(l *Lanes, s *Launch, seed *[SeedSize]byte) { launchGeneric(l, s, seed) }

func absorb(l *Lanes, lane int, block *[Rate256]byte) { absorbGeneric(l, lane, block) }

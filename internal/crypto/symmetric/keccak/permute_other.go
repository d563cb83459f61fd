//go:build !(amd64 || arm64) || purego

package keccak

func permute(s *State) { permuteGeneric(s) }

func permuteLanes(l *Lanes, busy Mask) { l.PermuteEach(busy) }

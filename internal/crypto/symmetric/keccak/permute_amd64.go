//go:build !purego

package keccak

import "github.com/keyrace/keyrace/internal/crypto/cpu"

func permute(s *State) {
	switch {
	case cpu.AVX512:
		permuteAVX512((*[25]uint64)(s), &roundConstants)
	case cpu.AVX2:
		permuteBMI((*[25]uint64)(s), &roundConstants)
	default:
		permuteGeneric(s)
	}
}

func permuteLanes(l *Lanes, busy Mask) {
	switch {
	case cpu.AVX512:
		permuteLanesAVX512((*[25][Width]uint64)(l), &roundConstants)
	case cpu.AVX2 && busy.Rest() != 0: // Four lanes take longer than one state alone, but not as long as two.
		permuteLanesAVX2((*[25][Width]uint64)(l))
	default:
		l.PermuteEach(busy)
	}
}

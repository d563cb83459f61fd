//go:build !purego

package keccak

import (
	"math/bits"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// The choices below follow published instruction costs, not measurements.
//
// A round is 66 instructions with SHA-3, for one lane or two. Apple's cores run
// four of those a cycle, which nothing else comes near. Arm's run one a cycle, and
// three or more of the integer unit's 116, so there SHA-3 pays only as extra work
// beside the integer unit's.

func permute(s *State) {
	switch {
	case cpu.WideSHA3:
		permuteSHA3((*[25]uint64)(s), &roundConstants)
	case cpu.FreeRotate:
		permuteInteger((*[25]uint64)(s), &roundConstants)
	default:
		permuteGeneric(s)
	}
}

func permuteLanes(l *Lanes, busy Mask) {
	switch {
	case cpu.WideSHA3:
		for lane := 0; lane < Width; lane += 2 {
			if busy>>lane&0b11 != 0 {
				permutePairSHA3(&l[0][lane], &roundConstants)
			}
		}
	case !cpu.NEON || bits.OnesCount8(uint8(busy)) < 3:
		l.PermuteEach(busy)
	case cpu.SHA3:
		permuteLanesSHA3((*[25][Width]uint64)(l), &roundConstants)
	default:
		permuteLanesNEON((*[25][Width]uint64)(l), &roundConstants)
	}
}

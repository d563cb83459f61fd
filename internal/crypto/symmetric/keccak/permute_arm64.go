//go:build !purego

package keccak

import (
	"math/bits"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// The choices below follow published instruction costs, not measurements.
//
// With the SHA-3 instructions, a round of one or two lanes takes 66 instructions. In the
// integer unit, a round of one takes 116. Apple's cores run four SHA-3 instructions a
// cycle, so they always use those. Arm's cores run one a cycle, against three or more
// integer instructions, so there the vector unit helps only by working on two lanes
// while the integer unit works on the other two.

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

package ring12289

import (
	"crypto/sha3"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// plainSample samples from a stream that is long enough.
func plainSample(s Sampler, stream []byte) Poly {
	var kept []int16
	for len(kept) < N {
		order := []int{0}
		if s.Lanes && len(kept) < 1008 {
			order = []int{0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15}
		}
		for _, i := range order {
			word := binary.LittleEndian.Uint16(stream[2*i:])
			if s.Low14 && word%(1<<14) < Q {
				kept = append(kept, int16(word%(1<<14)))
			} else if !s.Low14 && word < 5*Q {
				kept = append(kept, int16(word%Q))
			}
		}
		stream = stream[2*len(order):]
	}
	return Poly(kept)
}

func eachSampler(t *testing.T, f func(*testing.T, Sampler)) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, s := range []Sampler{{}, {Low14: true}, {Lanes: true}} {
			t.Run(fmt.Sprintf("%+v", s), func(t *testing.T) { f(t, s) })
		}
	})
}

func TestSampleInAnyPieces(t *testing.T) {
	edges := []uint16{0, Q - 1, Q, 2*Q - 1, 2 * Q, 3 * Q, 4*Q - 1, 4 * Q, 5*Q - 1, 5 * Q, 1 << 14, 1 << 15, 0xffff}
	eachSampler(t, func(t *testing.T, s Sampler) {
		random := testenv.Random("pieces")
		got := guarded(t, Poly{})
		for round := range 3 * rounds(100) {
			stream := random.Bytes(8 * N)
			switch round % 3 {
			case 1:
				for at := 0; at < len(stream); at += 2 {
					binary.LittleEndian.PutUint16(stream[at:], edges[random.IntN(len(edges))])
				}
			case 2: // Nothing is dropped after the first words.
				for at := 2*random.IntN(64) + 1; at < len(stream); at += 2 {
					stream[at] &= 0x1f
				}
			}
			want := plainSample(s, stream)
			var rest []byte
			for filled := 0; filled < N; {
				size := random.IntN(600)
				piece := slices.Concat(rest, stream[:size])
				stream = stream[size:]
				filled, rest = s.Sample(got, filled, testenv.GuardedCopy(t, piece))
			}
			if *got != want {
				t.Fatalf("round %d differs from the definition", round)
			}
		}
	})
}

func TestSHAKE(t *testing.T) {
	eachSampler(t, func(t *testing.T, s Sampler) {
		for round := range rounds(50) {
			seed := [32]byte{byte(round)}
			var got Poly
			s.SHAKE(&got, &seed)
			if got != plainSample(s, sha3.SumSHAKE128(seed[:], 4*N)) {
				t.Fatalf("seed %d differs from the definition", round)
			}
		}
	})
}

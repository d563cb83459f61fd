package keccak

import (
	"bytes"
	"crypto/sha3"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

var functions = []Function{SHAKE128, SHAKE256, SHA3_256, SHA3_512}

// standard returns the standard library's output: for a SHAKE, three blocks.
func standard(f Function, message []byte) []byte {
	switch f {
	case SHAKE128:
		return sha3.SumSHAKE128(message, 3*Rate128)
	case SHAKE256:
		return sha3.SumSHAKE256(message, 3*Rate256)
	case SHA3_256:
		digest := sha3.Sum256(message)
		return digest[:]
	}
	digest := sha3.Sum512(message)
	return digest[:]
}

func TestSpongeInPieces(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("sponge")
		inPieces := func(p []byte, use func([]byte)) {
			for len(p) > 0 {
				n := random.IntN(len(p) + 1)
				use(p[:n])
				p = p[n:]
			}
		}
		for _, f := range functions {
			for size := range 2*f.Rate() + 2 {
				message := random.Bytes(size)
				want := standard(f, message)
				got := make([]byte, len(want))
				s := New(f)
				inPieces(message, s.Absorb)
				inPieces(got, s.Squeeze)
				if !bytes.Equal(got, want) {
					t.Fatalf("function %#x is wrong for %d bytes", f, size)
				}
			}
		}
	})
}

func TestSums(t *testing.T) {
	message := testenv.Random("sums").Bytes(300)
	if Sum256(message) != sha3.Sum256(message) || Sum512(message) != sha3.Sum512(message) {
		t.Error("wrong digest")
	}
	if n := testing.AllocsPerRun(5, func() { Sum256(make([]byte, 200)) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// Each lane runs another function, and every set of lanes is busy in turn.
func TestLanesRunDifferentSponges(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("lanes")
		l := &testenv.Guarded[Lanes](t, 1)[0]
		for size := range Rate128 {
			busy := Mask(size)%All + 1
			var want [Width][]byte
			for lane, f := range functions {
				message := random.Bytes(size % f.Rate())
				want[lane] = standard(f, message)
				l.Start(lane, f, message)
			}
			for block := range 3 {
				l.Permute(busy)
				for lane, f := range functions {
					got := make([]byte, min(f.Rate(), len(want[lane])))
					l.Squeeze(lane, got)
					if busy>>lane&1 == 1 && !bytes.HasPrefix(want[lane], got) {
						t.Fatalf("%d bytes, lanes %04b: block %d of lane %d is wrong", size, busy, block, lane)
					}
					want[lane] = want[lane][len(got):]
				}
			}
		}
	})
}

// Every set of lanes is launched in turn, while the others keep what they hold.
func TestLaunch(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("launch")
		l, seed := testenv.NewGuarded[Lanes](t), testenv.NewGuarded[[SeedSize]byte](t)
		for _, f := range []Function{SHAKE128, SHAKE256} {
			for lanes := Mask(1); lanes <= All; lanes++ {
				copy(seed[:], random.Bytes(SeedSize))
				for i := range l {
					l[i] = [Width]uint64{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
				}
				want, launch := *l, testenv.NewGuarded[Launch](t)
				for rest := lanes; rest != 0; rest = rest.Rest() {
					suffix := random.Bytes(random.IntN(8))
					launch.Add(rest.First(), f, suffix...)
					want.Start(rest.First(), f, append(seed[:], suffix...))
				}
				l.Launch(launch, seed)
				if *l != want {
					t.Fatalf("function %#x is wrong in lanes %04b", f, lanes)
				}
			}
		}
	})
}

// A long message takes its blocks in turn in a lane and in a lone state.
func TestSpongeMovesBetweenLanes(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("moves")
		s, l, block := testenv.NewGuarded[State](t), testenv.NewGuarded[Lanes](t), testenv.NewGuarded[[Rate256]byte](t)
		for _, size := range []int{0, Rate256 - 1, Rate256, 1000} {
			message := random.Bytes(size + Rate256)[:size]
			*s = State{}
			for i, rest := 0, SHAKE256.Pad(message); len(rest) > 0; i, rest = i+1, rest[Rate256:] {
				copy(block[:], rest)
				if lane := i % (Width + 1); lane < Width {
					l.Load(lane, s)
					l.Absorb(lane, block)
					l.Permute(All)
					l.Store(lane, s)
				} else {
					s.AbsorbBlock(block)
					s.Permute()
				}
			}
			l.Load(size%Width, s)
			l.SqueezeBlock(size%Width, block)
			if !bytes.HasPrefix(standard(SHAKE256, message), block[:]) {
				t.Errorf("wrong for %d bytes", size)
			}
		}
	})
}

func BenchmarkPermute(b *testing.B) {
	testenv.EachLevel(b, func(b *testing.B) {
		var s State
		for b.Loop() {
			s.Permute()
		}
	})
}

func BenchmarkPermuteLanes(b *testing.B) {
	testenv.EachLevel(b, func(b *testing.B) {
		var l Lanes
		for b.Loop() {
			l.Permute(All)
		}
	})
}

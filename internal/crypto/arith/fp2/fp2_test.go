package fp2

import (
	"bytes"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/testenv"
)

var fields = []struct {
	name  string
	f     Field
	limbs int
	// top is about the last limb of p.
	top int32
}{{"p503", P503, 18, 0x4066f54}, {"p751", P751, 27, 0x6fe5d5}}

func rounds() int {
	if testing.Short() {
		return 8
	}
	return 1000
}

// element returns an element whose coordinates are each 0, 1, -1 or random.
func element(f Field, random *testenv.Stream) Element {
	unit := make([]byte, f.Size())
	unit[f.Size()/2] = 1
	i, _ := f.Decode(unit)
	coordinate := func() Element {
		b := make([]byte, f.Size())
		copy(b, random.Bytes(f.Size()/2-1))
		x, _ := f.Decode(b)
		choices := []Element{{}, f.Int(1), f.Square(i), f.Square(x), f.Square(x), x}
		return choices[random.IntN(len(choices))]
	}
	return f.Add(coordinate(), f.Mul(i, coordinate()))
}

func TestElements(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, c := range fields {
			f := c.f
			random := testenv.Random(c.name)
			for range rounds() / 4 {
				x := element(f, random)
				encoded := f.Append([]byte{7}, x)[1:]
				if y, ok := f.Decode(encoded); !ok || !f.IsZero(f.Sub(x, y)) {
					t.Fatalf("%s: %x does not decode", c.name, encoded)
				}
				want := f.Int(1)
				if bytes.Equal(encoded, make([]byte, f.Size())) {
					want = Element{}
				}
				if got := f.Append(nil, f.Mul(x, f.Invert(x))); !bytes.Equal(got, f.Append(nil, want)) {
					t.Fatalf("%s: %x times its inverse is %x", c.name, encoded, got)
				}
			}

			zero := make([]byte, f.Size()/2)
			p := f.Append(nil, f.Sub(Element{}, f.Int(1)))[:len(zero)]
			p[0]++
			for _, bad := range [][]byte{nil, zero, bytes.Join([][]byte{p, zero}, nil), bytes.Join([][]byte{zero, p}, nil)} {
				if _, ok := f.Decode(bad); ok {
					t.Errorf("%s: %x decodes", c.name, bad)
				}
			}
		}
	})
}

// TestTheStackMayMove starts at many depths of new stacks, so that one grows in
// each of the calls that are given pointers into it.
func TestTheStackMayMove(t *testing.T) {
	f := P503
	x := P503.Int(3)
	var at func(depth int) bool
	at = func(depth int) bool {
		if depth > 0 {
			return at(depth - 1)
		}
		return f.IsZero(f.Sub(f.Mul(f.Invert(x), f.Square(x)), x))
	}
	for depth := range rounds() {
		right := make(chan bool)
		go func() { right <- at(depth) }()
		if !<-right {
			t.Fatalf("x*x/x is not x, at depth %d", depth)
		}
	}
}

// checkPairs checks every operation on x and y against single elements.
func checkPairs(t *testing.T, f Field, pairs Pairs, z, x, y *Pair, lowWeight bool) {
	t.Helper()
	x0, x1 := pairs.Unpack(x)
	y0, y1 := pairs.Unpack(y)
	check := func(op string, run func(z, x *Pair), want0, want1 Element) {
		t.Helper()
		inPlace := *x
		run(z, x)
		run(&inPlace, &inPlace)
		for _, result := range []*Pair{z, &inPlace} {
			if got0, got1 := pairs.Unpack(result); !f.IsZero(f.Sub(got0, want0)) || !f.IsZero(f.Sub(got1, want1)) {
				t.Fatalf("%s is wrong for %x and %x", op, *x, *y)
			}
		}
	}
	check("Mul", func(z, x *Pair) { pairs.Mul(z, x, y) }, f.Mul(x0, y0), f.Mul(x1, y1))
	if !lowWeight {
		return
	}
	check("Square", pairs.Square, f.Mul(x0, x0), f.Mul(x1, x1))
	check("Add", func(z, x *Pair) { pairs.Add(z, x, y) }, f.Add(x0, y0), f.Add(x1, y1))
	check("Mix", func(z, x *Pair) { pairs.Mix(z, x, NewMatrix(1, 1, -1, 1)) }, f.Add(x0, x1), f.Sub(x1, x0))
	check("Mix", func(z, x *Pair) { pairs.Mix(z, x, NewMatrix(0, 1, 0, -1)) }, x1, f.Sub(Element{}, x1))
	for mask, want := range map[uint64][4]Element{0: {x0, x1, y0, y1}, 1<<64 - 1: {y0, y1, x0, x1}} {
		check("Swap", func(z, x *Pair) {
			other := *y
			*z = *x
			pairs.Swap(mask, z, &other)
		}, want[0], want[1])
		check("Swap", func(z, x *Pair) {
			other := *x
			*z = *y
			pairs.Swap(mask, &other, z)
		}, want[2], want[3])
	}
}

func guardedPairs(t *testing.T) (z, x, y *Pair) {
	return &testenv.Guarded[Pair](t, 1)[0], &testenv.Guarded[Pair](t, 1)[0], &testenv.Guarded[Pair](t, 1)[0]
}

func TestPairs(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		z, x, y := guardedPairs(t)
		for _, c := range fields {
			f, pairs, random := c.f, c.f.Pairs(), testenv.Random(c.name)
			for range rounds() {
				first, second := element(f, random), element(f, random)
				pairs.Pack(x, first, second)
				if got0, got1 := pairs.Unpack(x); !f.IsZero(f.Sub(got0, first)) || !f.IsZero(f.Sub(got1, second)) {
					t.Fatalf("%s: packing changes %x or %x", c.name, first, second)
				}
				pairs.Pack(y, element(f, random), element(f, random))
				checkPairs(t, f, pairs, z, x, y, true)
			}
		}
	})
}

// TestLanesAtTheirLimits gives the kernels the largest limbs that the weights
// allow, with random bits in the unused halves of the lanes.
func TestLanesAtTheirLimits(t *testing.T) {
	if !cpu.AVX2 {
		t.Skip("this level has no lane kernels")
	}
	z, x, y := guardedPairs(t)
	for _, c := range fields {
		random := testenv.Random(c.name)
		fill := func(x *Pair, weight int32, sameSign bool) {
			for lane := range 4 {
				sign := 1 - 2*random.Int32N(2)
				for i := range c.limbs {
					size := int32(halfLimb)
					if i == c.limbs-1 {
						size = c.top + 1
					}
					if !sameSign {
						sign = 1 - 2*random.Int32N(2)
					}
					x[i][lane] = uint64(uint32(sign*weight*size)) | random.Uint64()<<32
				}
			}
		}
		for round := range rounds() {
			weights := [][2]int32{{2, 2}, {MaxWeight, MaxProductWeight / MaxWeight}, {MaxProductWeight / MaxWeight, MaxWeight}}[round%3]
			fill(x, weights[0], round%2 == 0)
			fill(y, weights[1], round%2 == 0)
			checkPairs(t, c.f, c.f.Pairs(), z, x, y, round%3 == 0)

			c.f.Pairs().Mul(z, x, y)
			for i, limbs := range z[:c.limbs] {
				for _, limb := range limbs {
					if v := int32(limb); v < -halfLimb || v > halfLimb || i == c.limbs-1 && (v < -c.top/64 || v > c.top+c.top/64) {
						t.Fatalf("%s: limb %d of a product is %#x", c.name, i, v)
					}
				}
			}
		}
	}
}

func BenchmarkPairs(b *testing.B) {
	for _, c := range fields {
		for i, pairs := range []Pairs{c.f.Pairs(), c.f.WordPairs()} {
			name := c.name + []string{"/best/", "/words/"}[i]
			p := make([]Pair, 2)
			m := NewMatrix(0, 1, 1, 0)
			pairs.Pack(&p[0], c.f.Int(3), c.f.Int(5))
			p[1] = p[0]
			for op, run := range map[string]func(){
				"Mul":    func() { pairs.Mul(&p[0], &p[0], &p[1]) },
				"Square": func() { pairs.Square(&p[0], &p[0]) },
				"Mix":    func() { pairs.Mix(&p[0], &p[0], m) },
			} {
				b.Run(name+op, func(b *testing.B) {
					for b.Loop() {
						run()
					}
				})
			}
		}
	}
}

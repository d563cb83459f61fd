package ntru

import (
	"bytes"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// eachRing runs f on every width at hand and every N.
func eachRing(t *testing.T, f func(r ring, fill func(*poly))) {
	sizes := []int{193, 401, 1499} // short, but with every size of stretch
	if !testing.Short() {
		for _, p := range Sets {
			sizes = append(sizes, p.n)
		}
	}
	random := testenv.Random(t.Name())
	for _, width := range []Width{Scalar, Width128, Width256, Width512} {
		if width > Widest() {
			break
		}
		for _, n := range append(sizes, 97, 225) {
			for _, floor := range []uint16{0, 0xffff} {
				f(ring{n, width}, func(p *poly) {
					*p = poly{}
					for i := range n {
						p[i] = uint16(random.Uint32()) | floor
					}
				})
			}
		}
	}
}

func TestProducts(t *testing.T) {
	got := testenv.NewGuarded[poly](t)
	twice := testenv.NewGuarded[doubled](t)
	a := testenv.NewGuarded[poly](t)
	positions := testenv.Guarded[uint16](t, 6)
	eachRing(t, func(r ring, fill func(*poly)) {
		var b poly
		fill(&b)
		r.double(twice, &b)
		// check compares with the definition of the product by a.
		check := func(name string, product func()) {
			fill(got)
			want := *got
			for i, factor := range a[:r.n] {
				for j := 0; factor != 0 && j < r.n; j++ {
					want[(i+j)%r.n] += factor * b[j]
				}
			}
			product()
			if *got != want {
				t.Fatalf("the %s product is wrong in %+v", name, r)
			}
		}

		*a = poly{}
		for i, position := range []int{0, 17, r.n - 2, 1, r.n / 2, r.n - 1} {
			positions[i], a[position] = uint16(position), uint16(1-i/3*2)
		}
		check("sparse", func() { r.addSparse(got, twice, positions) })
		if r.n < 200 || !testing.Short() && r.n < 700 {
			fill(a)
		}
		if r.width > Scalar || r.n < 700 {
			check("dense", func() { r.addDense(got, twice, a) })
		}
	})
}

func TestCoefficientKernels(t *testing.T) {
	a := testenv.NewGuarded[poly](t)
	b := testenv.NewGuarded[poly](t)
	wide := testenv.NewGuarded[packed](t)
	narrow := testenv.NewGuarded[trits](t)
	eachRing(t, func(r ring, fill func(*poly)) {
		fill(a)
		fill(b)
		wantWide, wantNarrow := packed{}, trits{}
		want := *b
		packBits(wantWide[:], a[:r.n], qBits)
		packBits(wantNarrow[:], a[:r.n], tritBits)
		*wide, *narrow = packed{}, trits{}
		r.pack(wide, a)
		r.packTrits(narrow, a)
		if *wide != wantWide || *narrow != wantNarrow {
			t.Fatalf("packing is wrong in %+v", r)
		}

		for i := range r.n {
			want[i] += a[i]%q + a[i]%4
		}
		r.addUnpacked(b, wide)
		r.addTrits(b, narrow)
		if *b != want {
			t.Fatalf("unpacking is wrong in %+v", r)
		}

		wantE, wantM := *a, *b
		r.splitGeneric(&wantE, &wantM)
		r.split(a, b)
		if *a != wantE || *b != wantM {
			t.Fatalf("split is wrong in %+v", r)
		}
	})
}

func TestSplitCentres(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, first := range []int{-q/2 + 1, 1} {
			var e, m poly
			for i := range q / 2 {
				e[i] = uint16(first + i)
			}
			ring{q / 2, Widest()}.split(&e, &m)
			for i, got := range m[:q/2] {
				if want := ((first+i)%3 + 3) % 3; int(got) != want {
					t.Fatalf("%d mod 3 = %d, want %d", first+i, got, want)
				}
			}
		}
	})
}

func TestNoInverse(t *testing.T) {
	r := ring{n: 401}
	ones := poly(slices.Concat(slices.Repeat([]uint16{1}, r.n), make([]uint16, capacity-r.n)))
	// These are 0, and the factors of x^N − 1 = (x − 1)(x^(N−1) + … + 1).
	for _, f := range []poly{{0: 2}, {0: 1, 1: 1}, ones} {
		if r.invertMod2(new(poly), &f) {
			t.Errorf("%v… has an inverse", f[:3])
		}
	}
	var inverse poly
	if !r.invertMod2(&inverse, &poly{200: 1}) || inverse != (poly{201: 1}) {
		t.Error("the inverse of x^200 is not x^201")
	}
}

func TestDigits(t *testing.T) {
	var values []byte
	var digits []uint16
	for b := range 243 {
		values = append(values, byte(b))
		for range byteTrits {
			digits = append(digits, uint16(b%3))
			b = b / 3
		}
	}
	var got, want trits
	got.setDigits(append(values, 0), len(digits))
	packBits(want[:], digits, tritBits)
	if !bytes.Equal(got[:], want[:]) {
		t.Errorf("got %x, want %x", got, want)
	}
}

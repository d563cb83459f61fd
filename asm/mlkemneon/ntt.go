package main

import (
	"math"
	"slices"

	"github.com/keyrace/keyrace/asm/internal/fips203"
	"github.com/keyrace/keyrace/asm/internal/neon"
)

// A transform is two passes over the polynomial, each with a batch of vectors in
// registers. The outer pass takes every fourth vector, for the layers of length
// 128 to 32. The inner one takes neighbours, for those of length 16 to 2.
const outerStride = polySize / batch

// A value is a register of coefficients.
type value struct {
	v     neon.V
	index [lanes]int // of each lane's coefficient, in the loop's first iteration
	bound int        // on their absolute values
}

// A pass is the body of one of those loops.
type pass struct {
	*kernel
	values  [batch]value
	outer   bool
	inverse bool
}

// pass writes a loop from one polynomial to another, which leaves both addresses
// as they were. It takes and returns a bound on the coefficients.
func (k *kernel) pass(to, from neon.R, outer, inverse bool, bound int, layers func(*pass)) int {
	p := &pass{kernel: k, outer: outer, inverse: inverse}
	step := batchSize
	if outer {
		step = neon.VectorSize
	}
	k.Go("MOVD %v, %v", from, work1)
	k.Go("MOVD %v, %v", to, work2)
	k.loop(batches, steps{work1: step, work2: step}, func() {
		for i := range p.values {
			x := &p.values[i]
			x.v, x.bound = k.take(), bound
			for lane := range lanes {
				x.index[lane] = p.offset(i)/2 + lane
			}
		}
		p.move(k.Load, work1)
		layers(p)
		p.move(k.Store, work2)
	})
	return slices.MaxFunc(p.values[:], func(a, b value) int { return a.bound - b.bound }).bound
}

// offset returns where a vector of the first batch is, in bytes.
func (p *pass) offset(i int) int {
	if p.outer {
		return i * outerStride
	}
	return i * neon.VectorSize
}

func (p *pass) move(move func(neon.R, int, ...neon.V), base neon.R) {
	for i := 0; i < batch; i += 2 {
		a, b := p.values[i].v, p.values[i+1].v
		if p.outer {
			move(base, p.offset(i), a)
			move(base, p.offset(i+1), b)
		} else {
			move(base, p.offset(i), a, b)
		}
	}
}

// pairs returns the values that meet in a layer's butterflies.
func (p *pass) pairs(length int) (lows, highs []*value) {
	for i, low := range p.values {
		if low.index[0]&length != 0 {
			continue
		}
		for lane := range low.index {
			low.index[lane] += length
		}
		j := slices.IndexFunc(p.values[:], func(high value) bool { return high.index == low.index })
		lows, highs = append(lows, &p.values[i]), append(highs, &p.values[j])
	}
	return lows, highs
}

// zeta returns the constant of the butterfly whose low input has the given index.
func (p *pass) zeta(length, index int) int {
	groups, group := n/2/length, index/(2*length)
	if p.inverse {
		return fips203.Zeta(2*groups - 1 - group)
	}
	return fips203.Zeta(groups + group)
}

// twiddle multiplies the high values of a layer by their ζ, and by scale.
func (p *pass) twiddle(length int, lows, highs []*value, scale int) {
	var xs, loaded []neon.V
	var factors []factor
	for i, low := range lows {
		index := low.index
		switch {
		case p.outer:
			factors = append(factors, p.fixedFactor(scale*p.zeta(length, index[0])))
		case i > 0 && index[0]/(2*length) == lows[i-1].index[0]/(2*length):
			factors = append(factors, factors[i-1])
		default:
			factors = append(factors, p.varyingFactor(func(iteration, lane int) int {
				return scale * p.zeta(length, iteration*batch*lanes+index[lane])
			}))
			loaded = append(loaded, factors[i].value, factors[i].quotient)
		}
		xs = append(xs, highs[i].v)
		highs[i].bound = productBound(highs[i].bound)
	}
	p.multiply(xs, factors)
	p.release(loaded...)
}

// sumAndDifference sets low to low + high, and high to first - second, which are
// those two in either order. It reduces them only if the results might overflow.
func (p *pass) sumAndDifference(low, high, first, second *value) {
	for _, x := range []*value{low, high} {
		if low.bound+high.bound > math.MaxInt16 {
			p.reduce(x.v)
			x.bound = productBound(x.bound)
		}
	}
	difference := p.op("sub", neon.H8, first.v, second.v)
	p.Op("add", neon.H8, low.v, low.v, high.v)
	p.release(high.v)
	low.bound += high.bound
	high.v, high.bound = difference, low.bound
}

// forward is layers of FIPS 203, Algorithm 9.
func (p *pass) forward(lengths ...int) {
	for _, length := range lengths {
		lows, highs := p.pairs(length)
		p.twiddle(length, lows, highs, 1)
		for i := range lows {
			p.sumAndDifference(lows[i], highs[i], lows[i], highs[i])
		}
	}
}

// backward is layers of FIPS 203, Algorithm 10. The last one divides by 128.
func (p *pass) backward(lengths ...int) {
	const inverse128 = 3303
	for _, length := range lengths {
		lows, highs := p.pairs(length)
		for i := range lows {
			p.sumAndDifference(lows[i], highs[i], highs[i], lows[i])
		}
		if length < n/2 {
			p.twiddle(length, lows, highs, 1)
			continue
		}
		p.twiddle(length, lows, highs, inverse128)
		var xs []neon.V
		for _, low := range lows {
			xs, low.bound = append(xs, low.v), productBound(low.bound)
		}
		p.multiply(xs, slices.Repeat([]factor{p.fixedFactor(inverse128)}, len(xs)))
	}
}

// regroup shuffles neighbouring vectors with trn, zip or uzp, so that the two
// inputs of a short butterfly are in one lane of two vectors, or back in order.
func (p *pass) regroup(name string, s neon.Shape) {
	size := s.Bits() / 16 // coefficients that move together
	count := lanes / size
	for i := 0; i < batch; i += 2 {
		a, b := &p.values[i], &p.values[i+1]
		both := slices.Concat(a.index[:], b.index[:])
		for half, x := range []*value{a, b} {
			for at := range count {
				from := map[string]int{ // as a place in a‖b
					"trn": at%2*count + at&^1 + half,
					"zip": at%2*count + at/2 + half*count/2,
					"uzp": 2*at + half,
				}[name]
				copy(x.index[at*size:][:size], both[from*size:])
			}
		}
		a.v, b.v = p.shuffle(name, s, a.v, b.v)
		a.bound = max(a.bound, b.bound)
		b.bound = a.bound
	}
}

// transform writes both passes, and checks that the result is in (-limit, limit).
func transform(name string, inverse bool, limit int, first, second func(*pass)) {
	const out, f neon.R = 0, 1
	k := begin(name, "out, f *[256]int16", "")
	bound := k.pass(out, f, !inverse, inverse, q-1, first)
	if k.pass(out, out, inverse, inverse, bound, second) >= limit {
		panic(name + " leaves its range")
	}
	k.end()
}

func ntt() {
	transform("ntt", false, 8*q, func(p *pass) { p.forward(128, 64, 32) }, func(p *pass) {
		p.forward(16, 8)
		p.regroup("trn", neon.D2)
		p.forward(4)
		p.regroup("trn", neon.S4)
		p.forward(2)
		p.regroup("zip", neon.S4)
	})
}

func inverseNTT() {
	transform("inverseNTT", true, q, func(p *pass) {
		p.regroup("uzp", neon.S4)
		p.backward(2)
		p.regroup("trn", neon.S4)
		p.backward(4)
		p.regroup("trn", neon.D2)
		p.backward(8, 16)
	}, func(p *pass) { p.backward(32, 64, 128) })
}

package ntru

import "math/bits"

// A binaryPoly is a polynomial mod 2, of degree at most N, in its first words.
type binaryPoly struct {
	words [capacity/64 + 1]uint64
	used  int // The words from here on are zero.
}

func (a *binaryPoly) flip(i int) {
	a.words[i/64] ^= 1 << (i % 64)
	a.used = max(a.used, i/64+1)
}

func (a *binaryPoly) trim() {
	for a.used > 0 && a.words[a.used-1] == 0 {
		a.used--
	}
}

func (a *binaryPoly) length() int { return 64*(a.used-1) + bits.Len64(a.words[a.used-1]) }

func (a *binaryPoly) add(b *binaryPoly) {
	sum := a.words[:b.used]
	for i, word := range b.words[:len(sum)] {
		sum[i] ^= word
	}
	a.used = max(a.used, b.used)
	a.trim()
}

// divide divides a by x^by, and multiply multiplies it, for by in 1 … 63.
// -by % 64 is 64 − by, in a form that the compiler knows to be below 64.
func (a *binaryPoly) divide(by uint) {
	carry := uint64(0)
	for i := a.used - 1; i >= 0; i-- {
		word := a.words[i]
		a.words[i] = word>>(by%64) | carry
		carry = word << (-by % 64)
	}
	a.trim()
}

func (a *binaryPoly) multiply(by uint) {
	carry := uint64(0)
	for i, word := range a.words[:a.used] {
		a.words[i] = word<<(by%64) | carry
		carry = word >> (-by % 64)
	}
	if carry != 0 {
		a.words[a.used] = carry
		a.used++
	}
}

// invertMod2 sets dst to the inverse of src mod 2, if there is one, by the
// almost-inverse algorithm. It keeps b·src = x^k·f and c·src = x^k·g while f and
// g shrink from src and x^N − 1 to their greatest common divisor.
func (r ring) invertMod2(dst, src *poly) bool {
	var store [4]binaryPoly
	f, g, b, c := &store[0], &store[1], &store[2], &store[3]
	for i, value := range src[:r.n] {
		f.words[i/64] |= uint64(value&1) << (i % 64)
	}
	f.used = len(f.words)
	f.trim()
	g.flip(0)
	g.flip(r.n)
	b.flip(0)

	for k := 0; f.used > 0; {
		if zeros := min(bits.TrailingZeros64(f.words[0]), 63); zeros > 0 {
			f.divide(uint(zeros))
			c.multiply(uint(zeros))
			k += zeros
			continue
		}
		if f.length() == 1 {
			*dst = poly{}
			for i := range 64 * b.used { // dst = b / x^k
				bit := (b.words[i/64] >> (i % 64)) & 1
				dst[(i+r.n-k%r.n)%r.n] ^= uint16(bit)
			}
			return true
		}
		if f.length() < g.length() {
			f, g, b, c = g, f, c, b
		}
		f.add(g)
		b.add(c)
	}
	return false
}

// invert sets v to the inverse mod q of f = 1 + 3t, if there is one.
func (p *Params) invert(v *poly, t *secret) bool {
	r := p.ring()
	w := inversions.Get()
	defer inversions.Put(w)
	f, factor, twice := &w.f, &w.factor, &w.twice
	r.double(twice, &poly{0: 3})
	p.addProduct(f, twice, t)
	f[0]++
	if !r.invertMod2(v, f) {
		return false
	}
	// Each of Newton's steps, v ← v·(2 − f·v), doubles the bits that are right.
	for right := 1; right < qBits; right *= 2 {
		*factor = poly{}
		r.double(twice, v)
		p.addProduct(factor, twice, t)
		for i := range r.n {
			factor[i] = -v[i] - 3*factor[i]
		}
		factor[0]++ // 1 − f·v, as v is in the sum already
		r.addDense(v, twice, factor)
	}
	return true
}

package mldsa

// reduce maps x from [-q, 2q) to [0, q).
func reduce(x int32) int32 {
	x += (x >> 31) & q // Add q if x is negative.
	x -= q
	return x + (x>>31)&q
}

// center maps x from [-q/2, 3q/2) to [-q/2, q/2].
func center(x int32) int32 {
	above := (q/2 - x) >> 31 // all ones if x > q/2
	return x - above&q
}

// outside is negative unless |x| < bound.
func outside(x, bound int32) int32 { return (bound - 1 - x) | (bound - 1 + x) }

// isShortGeneric reports whether every |f[i]| is below bound. Both are below 2³⁰.
func isShortGeneric(f *ringElement, bound int32) bool {
	var flags int32
	for _, x := range f {
		flags |= outside(x, bound)
	}
	return flags >= 0
}

// power2RoundGeneric is Algorithm 35 on t+s, which is in [-q, 2q). It leaves the
// high part in t, and the low part in s.
func power2RoundGeneric(t, s *ringElement) {
	for i := range t {
		x := reduce(t[i] + s[i])
		t[i] = (x + 1<<(droppedBits-1) - 1) >> droppedBits
		s[i] = x - t[i]<<droppedBits
	}
}

// A rounding is γ₂, with what it takes to divide by 2γ₂. That is a multiple of 2⁹,
// so ⌊x/2γ₂⌋ is (x>>9)·reciprocal>>24 for every x in [0, q).
type rounding struct {
	gamma2     int32
	reciprocal int32 // ⌈2³³/2γ₂⌉
	highest    int32 // of the high parts
}

func newRounding(gamma2 int32) rounding {
	return rounding{gamma2, int32(1<<32/int64(gamma2) + 1), (q-1)/(2*gamma2) - 1}
}

// decomposeGeneric is Algorithm 36 on w in (-q/2, 3q/2). It leaves the low part in w.
//
// The standard's special case, just below q, is the same as taking w in
// [-γ₂, q-γ₂), and rounding -γ₂ up.
func decomposeGeneric(high, w *ringElement, r rounding) {
	for i := range w {
		x := reduce(w[i] + r.gamma2)
		below := x - 1
		below &^= below >> 31 // max(below, 0)
		high[i] = ((below >> 9) * r.reciprocal) >> 24
		w[i] = x - r.gamma2 - high[i]*2*r.gamma2
	}
}

// useHint is the step of Algorithm 40 for a set hint. Its arguments are public.
func (r rounding) useHint(high, low int32) int32 {
	switch {
	case low > 0 && high == r.highest:
		return 0
	case low > 0:
		return high + 1
	case high == 0:
		return r.highest
	}
	return high - 1
}

// pairShift joins two secret polynomials as s₂ + 2⁹s₁. A challenge times either is
// at most β < 2⁸ in size, so one multiplication gives both products.
const pairShift = 9

// joinGeneric turns s1 into the pair.
func joinGeneric(s1, s2 *ringElement) {
	for i := range s1 {
		s1[i] = s2[i] + s1[i]<<pairShift
	}
}

// respondGeneric takes product = c·(s₂ + 2⁹s₁) in (-q/2, 3q/2). It adds c·s₁ to y, and
// subtracts c·s₂ from low.
func respondGeneric(y, low, product *ringElement) {
	for i, x := range product {
		x = center(x)
		cs1 := (x + 1<<(pairShift-1)) >> pairShift
		y[i] += cs1
		low[i] -= x - cs1<<pairShift
	}
}

// A hintRow has a bit for each coefficient.
type hintRow = [n / 8]byte

// makeHintGeneric is Algorithm 39 for one row, from w's high part, its low part less
// c·s₂, and c·t₀ in (-q/2, 3q/2), which it centers. A bit is set where adding c·t₀
// takes the low part out of the range that belongs to the high part.
func makeHintGeneric(h *hintRow, high, low, ct0 *ringElement, gamma2 int32) {
	*h = hintRow{}
	for i := range ct0 {
		ct0[i] = center(ct0[i])
		x := low[i] + ct0[i]
		// The range is (-γ₂, γ₂], and includes -γ₂ only if the high part is 0.
		unlessZero := (-high[i]) >> 31                     // -1, or 0 if the high part is 0
		leaves := (gamma2 - x) | (gamma2 + x + unlessZero) // negative if x is out of range
		h[i/8] |= byte(uint32(leaves)>>31) << (i % 8)
	}
}

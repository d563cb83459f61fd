package bigmod

// ExpVarTime returns xᵉ mod n for a public e. x may be secret.
func (m *Modulus) ExpVarTime(x, e Nat) Nat {
	z := m.slidingWindowProduct(power{m.toMontgomery(x), e})
	return m.mulFromMontgomery(z, Nat{1})
}

// DoubleExpVarTime returns xᵉ·yᶠ mod n for public e and f, with the squarings of
// one exponentiation.
func (m *Modulus) DoubleExpVarTime(x, e, y, f Nat) Nat {
	z := m.slidingWindowProduct(power{m.toMontgomery(x), e}, power{m.toMontgomery(y), f})
	return m.mulFromMontgomery(z, Nat{1})
}

// A power is a residue with a public exponent.
type power struct {
	base     []uint64
	exponent Nat
}

// slidingWidth returns the window that needs the fewest products: about
// 2^(width-1) for the table, and bits/(width+1) after it.
func slidingWidth(bits int) int {
	if bits <= 32 {
		return 1 // Short exponents are sparse, like 65537.
	}
	width := 2
	for 1<<(width-1) < bits/(width+1)-bits/(width+2) {
		width++
	}
	return width
}

// windows is an exponent cut into odd numbers, with the powers that they need.
type windows struct {
	odd    table   // base¹, base³, base⁵ ...
	ending []uint8 // for each bit, the window whose lowest bit it is, or 0
}

// maxSlidingWidth keeps a window within a byte.
const maxSlidingWidth = 8

// newWindows splits p's exponent into windows, and tabulates the odd powers of its base.
// It overwrites the base.
func (m *Modulus) newWindows(p power) windows {
	bits := p.exponent.BitLenVarTime()
	width := min(slidingWidth(bits), maxSlidingWidth)
	w := windows{m.newTable(1 << (width - 1)), make([]uint8, bits)}
	for at := 0; at < bits; at++ {
		if window := p.exponent.bitsAt(at, width); window&1 == 1 {
			w.ending[at] = uint8(window)
			at += width - 1
		}
	}
	copy(w.odd.at(0), p.base)
	if width > 1 {
		m.multiplier.Mul(p.base, p.base, p.base)
	}
	for i := 1; i < 1<<(width-1); i++ {
		m.multiplier.Mul(w.odd.at(i), w.odd.at(i-1), p.base)
	}
	return w
}

// slidingWindowProduct returns the product of the powers, by interleaved sliding windows. It
// overwrites their bases.
func (m *Modulus) slidingWindowProduct(powers ...power) []uint64 {
	exponents := make([]windows, len(powers))
	bits := 0
	for i, p := range powers {
		exponents[i] = m.newWindows(p)
		bits = max(bits, len(exponents[i].ending))
	}
	if bits == 0 {
		return m.toMontgomery(Nat{1})
	}
	z := powers[0].base
	started := false
	for at := bits - 1; at >= 0; at-- {
		if started {
			m.multiplier.Mul(z, z, z)
		}
		for _, w := range exponents {
			if at >= len(w.ending) || w.ending[at] == 0 {
				continue
			}
			factor := w.odd.at(int(w.ending[at] / 2))
			if started {
				m.multiplier.Mul(z, z, factor)
			} else {
				copy(z, factor)
				started = true
			}
		}
	}
	return z
}

package main

// ifma is the level of AVX-512, on vectors of 256 bits. A limb of a factor is an
// unsigned integer below ifmaBound, of which the instructions read 52 bits.
type ifma struct{ *builder }

const ifmaBound = 1<<limbBits + 1<<17

func (f ifma) small(n uint64) uint64 { return n }

func (f ifma) sumProducts(pairs [][2]*vector) (low, high []integer, shift int) {
	if len(pairs) == 0 {
		return nil, nil, 1
	}
	lowSum := integer{vector: f.constant(words{})}
	highSum := lowSum
	for _, p := range pairs {
		highSum.vector = f.emit("VPMADD52HUQ", commutes|accumulates, 4, p[0], p[1], highSum.vector)
		highSum.bound += ifmaBound * ifmaBound >> 52
		lowSum.vector = f.emit("VPMADD52LUQ", commutes|accumulates, 4, p[0], p[1], lowSum.vector)
		lowSum.bound += 1 << 52
		highSum.deferred = true
		lowSum.deferred = true
	}
	return []integer{lowSum}, []integer{highSum}, 1
}

// carry moves each limb's excess to the next limb, all at once.
func (f ifma) carry(x wide) (z factor) {
	const scale = 11
	raised := f.unsigned(x, scale)
	for i := limbs - 1; i >= 0; i-- {
		below := (i + limbs - 1) % limbs
		require(19*(x[below].bound>>limbBits+1<<scale) < ifmaBound-limbMask, "a carry")
		low := f.and(raised[i], splat(limbMask))
		carry := f.shiftRight(raised[below], limbBits)
		if i > 0 {
			z[i] = f.plus(low, carry)
		} else {
			z[i] = f.emit("VPMADD52LUQ", commutes|accumulates, 4, f.constant(splat(19)), carry, low)
		}
	}
	return z
}

func (f ifma) widen(x factor) (z wide) {
	for i := range z {
		z[i] = integer{vector: x[i], bound: ifmaBound}
	}
	return z
}

func (f ifma) signs(x *vector) *vector { return f.emit("VPSRAQ $63,", 0, 1, x) }

func (f ifma) choose(mask, x, y *vector) *vector {
	return f.emit("VPTERNLOGQ $0xb8,", accumulates, 1, x, mask, y)
}

func (f ifma) blend(which laneSet, x, y *vector) *vector {
	return f.choose(f.constant(which.mask()), x, y)
}

func (f ifma) halves(x *vector) *vector { return f.emit("VPERMQ $0x4e,", 0, 3, x) }

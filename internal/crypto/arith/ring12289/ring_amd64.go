//go:build !purego

package ring12289

import "github.com/keyrace/keyrace/internal/crypto/cpu"

func pack(dst *[PackedSize]byte, p *Poly) {
	switch {
	case cpu.AVX512:
		packAVX512(dst, p)
	case cpu.AVX2:
		packAVX2(dst, p)
	default:
		packGeneric(dst, p)
	}
}

func unpack(p *Poly, src *[PackedSize]byte) {
	switch {
	case cpu.AVX512:
		unpackAVX512(p, src)
	case cpu.AVX2:
		unpackAVX2(p, src)
	default:
		unpackGeneric(p, src)
	}
}

func binomial16(p *Poly, uniform *[4 * N]byte) {
	switch {
	case cpu.AVX512:
		binomial16AVX512(p, uniform)
	case cpu.AVX2:
		binomial16AVX2(p, uniform)
	default:
		binomial16Generic(p, uniform)
	}
}

func binomial12(p *Poly, uniform *[3 * N]byte) {
	switch {
	case cpu.AVX512:
		binomial12AVX512(p, uniform)
	case cpu.AVX2:
		binomial12AVX2(p, uniform)
	default:
		binomial12Generic(p, uniform)
	}
}

func (d *Domain) forward(p *Poly) {
	switch {
	case cpu.AVX512 && d == NewHope:
		forwardNewHopeAVX512(p)
	case cpu.AVX512:
		forwardLN16AVX512(p)
	case cpu.AVX2 && d == NewHope:
		forwardNewHopeAVX2(p)
	case cpu.AVX2:
		forwardLN16AVX2(p)
	default:
		d.forwardGeneric(p)
	}
}

func (d *Domain) product(dst, a, s, e *Poly) {
	switch {
	case cpu.AVX512 && d == NewHope:
		productNewHopeAVX512(dst, a, s, e)
	case cpu.AVX512:
		productLN16AVX512(dst, a, s, e)
	case cpu.AVX2 && d == NewHope:
		productNewHopeAVX2(dst, a, s, e)
	case cpu.AVX2:
		productLN16AVX2(dst, a, s, e)
	default:
		d.productGeneric(dst, a, s, e)
	}
}

func (d *Domain) mulAdd(dst, a, s, e *Poly) {
	centred := func(x int32) int16 { return int16((x+Q/2)%Q - Q/2) }
	// The kernel's Montgomery products divide the first term by 2^32, and the second by 2^16.
	factors := [2]int16{centred(d.productFactor * (1 << 32 % Q)), centred(d.noiseFactor << 16)}
	switch {
	case cpu.AVX512:
		mulAddAVX512(dst, a, s, e, &factors)
	case cpu.AVX2:
		mulAddAVX2(dst, a, s, e, &factors)
	default:
		d.mulAddGeneric(dst, a, s, e)
	}
}

func (d *Domain) hint(hint *[HintSize]byte, v *Poly, dither *[KeySize]byte) {
	switch {
	case cpu.AVX512:
		hintAVX512(hint, v, dither, uint16(d.ditherStep))
	case cpu.AVX2:
		hintAVX2(hint, v, dither, uint16(d.ditherStep))
	default:
		d.hintGeneric(hint, v, dither)
	}
}

func (d *Domain) reconcile(key *[KeySize]byte, v *Poly, hint *[HintSize]byte) {
	switch {
	case cpu.AVX512:
		reconcileAVX512(key, v, hint, &d.limit)
	case cpu.AVX2:
		reconcileAVX2(key, v, hint, &d.limit)
	default:
		d.reconcileGeneric(key, v, hint)
	}
}

// sampleGroups takes two groups at a time while it can, then one at a time.
func (s Sampler) sampleGroups(p *Poly, filled int, stream []byte) (int, []byte) {
	mask, limit := uint16(0xffff), uint16(5*Q)
	if s.Low14 {
		mask, limit = entryMask, Q
	}
	var used int
	if cpu.AVX512 && s.Cap != cpu.LevelAVX2 {
		if s.Lanes {
			filled, used = sampleLanesAVX512(p, filled, stream, mask, limit)
		} else {
			filled, used = samplePlainAVX512(p, filled, stream, mask, limit)
		}
		stream = stream[used:]
	}
	if cpu.AVX2 {
		if s.Lanes {
			filled, used = sampleLanesAVX2(p, filled, stream, mask, limit)
		} else {
			filled, used = samplePlainAVX2(p, filled, stream, mask, limit)
		}
		stream = stream[used:]
	}
	return filled, stream
}

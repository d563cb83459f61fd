// Package ring12289 is the arithmetic of Z_q[X]/(X^1024 + 1), q = 12289, with
// the sampling, packing and reconciliation that NewHope and LN16 share.
//
// Everything is constant-time but the uniform sampler, whose input is public.
package ring12289

import "encoding/binary"

const (
	// N is the number of entries of a polynomial.
	N = 1024
	// Q is the modulus.
	Q = 12289
	// PackedSize is the size of a polynomial on the wire, at 14 bits an entry.
	PackedSize = N * entryBits / 8

	entryBits = 14
	entryMask = 1<<entryBits - 1
)

// A Poly is a polynomial or its transform. Each entry stands for its residue mod Q.
type Poly = [N]int16

// Zero is the zero polynomial. Nothing may write to it.
var Zero Poly

// Pack writes p, whose entries are in [0, 2^14), as the little-endian number
// Σ p[i]·2^(14i).
func Pack(dst *[PackedSize]byte, p *Poly) { pack(dst, p) }

// Unpack undoes Pack. Every input is valid: an entry can be Q or more.
func Unpack(p *Poly, src *[PackedSize]byte) { unpack(p, src) }

func packGeneric(dst *[PackedSize]byte, p *Poly) {
	for i := range N / 4 {
		four, out := p[4*i:4*i+4], dst[7*i:7*i+7]
		x := uint64(four[0]) | uint64(four[1])<<14 | uint64(four[2])<<28 | uint64(four[3])<<42
		binary.LittleEndian.PutUint32(out, uint32(x))
		binary.LittleEndian.PutUint32(out[3:], uint32(x>>24))
	}
}

func unpackGeneric(p *Poly, src *[PackedSize]byte) {
	for i := range N / 4 {
		four, in := p[4*i:4*i+4], src[7*i:7*i+7]
		low := binary.LittleEndian.Uint32(in)
		high := binary.LittleEndian.Uint32(in[3:])
		four[0], four[1] = int16(low&entryMask), int16((low>>14)&entryMask)
		four[2], four[3] = int16((high>>(28-24))&entryMask), int16(high>>(42-24))
	}
}

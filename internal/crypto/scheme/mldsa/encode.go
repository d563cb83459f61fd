package mldsa

import (
	"encoding/binary"
	"math/bits"
)

// encodedSize returns the bytes of a polynomial at d bits a coefficient.
func encodedSize(d int) int { return n / 8 * d }

// A coding maps coefficients to d-bit values and back. Both ways are
// x → (x XOR flip) + offset.
type coding struct {
	d            int
	flip, offset int32
}

// plain is SimpleBitPack's coding (Algorithm 16).
func plain(d int) coding { return coding{d: d} }

// downFrom is BitPack's coding (Algorithm 17), x → b-x.
func downFrom(b int32, d int) coding { return coding{d, -1, b + 1} }

var t0Coding = downFrom(1<<(droppedBits-1), droppedBits)

func (p *Params) secretCoding() coding { return downFrom(p.eta, p.etaBits) }

func (p *Params) zCoding() coding { return downFrom(p.gamma1, p.zBits) }

// element returns the bytes of polynomial i in an encoded vector.
func (c coding) element(vector []byte, i int) []byte {
	size := encodedSize(c.d)
	return vector[i*size : (i+1)*size]
}

// packGeneric encodes f, whose values must fit, as element i of vector.
func packGeneric(vector []byte, i int, f *ringElement, c coding) {
	out := c.element(vector, i)
	var pending uint64
	var count uint
	for _, x := range f {
		pending |= uint64((x^c.flip)+c.offset) << (count & 31)
		count += uint(c.d)
		if count >= 32 {
			binary.LittleEndian.PutUint32(out, uint32(pending))
			out = out[4:]
			pending >>= 32
			count -= 32
		}
	}
}

// unpackGeneric decodes element i of vector.
func unpackGeneric(f *ringElement, vector []byte, i int, c coding) {
	in, d := c.element(vector, i), uint(c.d)&31
	var pending uint64
	var count uint
	for j := range f {
		if count < d {
			pending |= uint64(binary.LittleEndian.Uint32(in)) << (count & 31)
			in = in[4:]
			count += 32
		}
		f[j] = (int32(pending&(1<<d-1)) ^ c.flip) + c.offset
		pending >>= d
		count -= d
	}
}

// weight returns how many bits of h are set. bits.OnesCount64 needs no table.
func weight(h *hintRow) (count int) {
	for at := 0; at < len(h); at += 8 {
		count += bits.OnesCount64(binary.LittleEndian.Uint64(h[at:]))
	}
	return count
}

// packHint is Algorithm 20. out must hold zeros. The hint is that of an accepted
// attempt, and so is public.
func (p *Params) packHint(out []byte, h []hintRow) {
	count := 0
	for i := range h {
		for at := 0; at < n; at += 64 {
			for word := binary.LittleEndian.Uint64(h[i][at/8:]); word != 0; word &= word - 1 {
				out[count] = byte(at + bits.TrailingZeros64(word))
				count++
			}
		}
		out[p.omega+i] = byte(count)
	}
}

// unpackHint is Algorithm 21, but gives the positions of each row's set bits. It
// accepts only the one encoding that packHint would write.
func (p *Params) unpackHint(in []byte) (rows [maxK][]byte, ok bool) {
	start := 0
	for i, end := range in[p.omega:] {
		if int(end) < start || int(end) > p.omega {
			return rows, false
		}
		rows[i] = in[start:end]
		start = int(end)
		for j := 1; j < len(rows[i]); j++ {
			if rows[i][j-1] >= rows[i][j] {
				return rows, false
			}
		}
	}
	for _, unused := range in[start:p.omega] {
		if unused != 0 {
			return rows, false
		}
	}
	return rows, true
}

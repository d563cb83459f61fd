package ring12289

import "encoding/binary"

// Binomial16 fills p with NewHope's noise, in [−16, 16]: each entry is the weight
// of two uniform bytes less the weight of the next two.
func Binomial16(p *Poly, uniform *[4 * N]byte) { binomial16(p, uniform) }

// Binomial12 fills p with LN16's noise, in [−12, 12]. uniform is three runs X, Y
// and Z. The first half of p takes differences of neighbours among the weights
// of X[k] with the low half of Z[k], and the second those of Y[k] with its high half.
func Binomial12(p *Poly, uniform *[3 * N]byte) { binomial12(p, uniform) }

const (
	lowNibbles = 0x0f0f0f0f0f0f0f0f
	lowBytes   = 0x00ff00ff00ff00ff
)

// nibbleWeights counts the bits of each nibble. math/bits would use a table on
// some processors.
func nibbleWeights(x uint64) uint64 {
	x -= (x >> 1) & 0x5555555555555555
	return (x & 0x3333333333333333) + ((x >> 2) & 0x3333333333333333)
}

func byteWeights(x uint64) uint64 {
	x = nibbleWeights(x)
	return (x + (x >> 4)) & lowNibbles
}

func binomial16Generic(p *Poly, uniform *[4 * N]byte) {
	for i := 0; i < N; i += 2 {
		x := byteWeights(binary.LittleEndian.Uint64(uniform[4*i:]))
		x = (x + (x >> 8)) & lowBytes
		p[i], p[i+1] = int16(x)-int16(x>>16), int16(x>>32)-int16(x>>48)
	}
}

func binomial12Generic(p *Poly, uniform *[3 * N]byte) {
	for k := 0; k < N; k += 8 {
		z := nibbleWeights(binary.LittleEndian.Uint64(uniform[2*N+k:]))
		for run := range 2 {
			x := byteWeights(binary.LittleEndian.Uint64(uniform[run*N+k:])) + ((z >> (4 * run)) & lowNibbles)
			four := p[(run*N+k)/2:][:4]
			for i := range four {
				four[i] = int16(uint8(x)) - int16(uint8(x>>8))
				x >>= 16
			}
		}
	}
}

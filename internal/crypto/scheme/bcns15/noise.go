package bcns15

import (
	"encoding/binary"
	"io"
	"math/bits"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/aesctr"
)

const (
	// maxNoise is the size of the table, and so of the largest sample.
	maxNoise = 52
	// A batch of samples takes one sign bit for each, then a 192-bit draw for each.
	batch     = 64
	drawSize  = 24
	batchSize = batch/8 + batch*drawSize
)

// drawNoise starts coins on random, and fills each polynomial with noise.
func drawNoise(coins *aesctr.Source, random io.Reader, noise []poly) error {
	if err := coins.Init(random); err != nil {
		return err
	}
	const batches = 4 // so that the bytes stay in the first-level cache
	var uniform [batches * batchSize]byte
	for i := range noise {
		for k := range n / batch {
			if k%batches == 0 {
				if err := coins.Fill(uniform[:]); err != nil {
					return err
				}
			}
			dst := (*[4 * batch]byte)(noise[i][4*batch*k:])
			src := (*[batchSize]byte)(uniform[k%batches*batchSize:])
			sample(dst, src)
		}
	}
	return nil
}

// sampleGeneric makes a batch of coefficients. Each is m, the number of entries of
// the table that are at most its draw, negated mod 2^32 if its sign bit is 0.
//
// That is how the original negates. Mod 2^32 − 1 it gives 1 − m, so the noise has a
// mean of 0.4375, and the bytes on the wire depend on that.
func sampleGeneric(dst *[4 * batch]byte, uniform *[batchSize]byte) {
	signs := binary.LittleEndian.Uint64(uniform[:])
	table := cdf()
	for j := range batch {
		draw := uniform[batch/8+drawSize*j:][:drawSize]
		low := binary.LittleEndian.Uint64(draw)
		middle := binary.LittleEndian.Uint64(draw[8:])
		high := binary.LittleEndian.Uint64(draw[16:])
		m := uint64(maxNoise)
		for k := range table {
			_, borrow := bits.Sub64(low, table[k][0], 0)
			_, borrow = bits.Sub64(middle, table[k][1], borrow)
			_, borrow = bits.Sub64(high, table[k][2], borrow)
			m, _ = bits.Sub64(m, 0, borrow)
		}
		negate := ((signs >> j) & 1) - 1 // all ones if the sign bit is 0
		binary.LittleEndian.PutUint32(dst[4*j:], uint32((m^negate)-negate))
	}
}

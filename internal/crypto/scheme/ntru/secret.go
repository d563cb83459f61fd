package ntru

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
)

// A secret is a key's t or a blinding polynomial: its sparse parts in a row.
type secret [2 * maxWeight]uint16

func (p *Params) part(s *secret, i int) sparse {
	start := 0
	for _, weight := range p.weights[:i] {
		start += 2 * weight
	}
	return s[start : start+2*p.weights[i]]
}

// addProduct adds s·src to dst.
func (p *Params) addProduct(dst *poly, src *doubled, s *secret) {
	r := p.ring()
	r.addSparse(dst, src, p.part(s, len(p.weights)-1))
	if p.ProductForm() {
		w := halfProducts.Get()
		defer halfProducts.Put(w)
		r.addSparse(&w.half, src, p.part(s, 0))
		r.double(&w.twice, &w.half)
		r.addSparse(dst, &w.twice, p.part(s, 1))
	}
}

// maxTries bounds every rejection loop. With true randomness, the loop most likely
// to reach it is the one over ees449ep1's salts, with a chance of 0.16^100 < 2^−260.
const maxTries = 100

var errNotRandom = errors.New("ntru: the source of randomness is not random")

// draw fills dst with distinct random positions. It reads the same bytes as
// libntru does, in blocks of len(dst) + 10 words.
func (p *Params) draw(dst sparse, random io.Reader) error {
	const spareWords = 10
	var buffer [2 * (2*maxWeightG + spareWords)]byte
	defer clear(buffer[:])
	block := buffer[:2*(len(dst)+spareWords)]
	var taken positionSet
	for i := p.n; i < len(taken); i++ {
		taken[i] = 1
	}
	count := 0
	shift := 16 - p.positionBits()
	for range maxTries {
		if err := entropy.Read(random, block); err != nil {
			return err
		}
		// libntru reads the next block as it takes the last word of this one, even
		// if that word completes the polynomial.
		for at := 0; at < len(block); at += 2 {
			if count == len(dst) {
				return nil
			}
			position := binary.LittleEndian.Uint16(block[at:]) >> shift
			dst[count] = position
			count += int(1 - taken[position])
			taken[position] = 1
		}
	}
	return errNotRandom
}

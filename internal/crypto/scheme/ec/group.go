package ec

import (
	"io"

	"github.com/keyrace/keyrace/internal/crypto/arith/curve"
	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/crypto/entropy"
)

const (
	// uncompressed is the first byte of a point.
	uncompressed = 4
	// maxSize is the bytes of the longest coordinate or scalar.
	maxSize = 48
	// maxTries bounds the rejection loops. Each try succeeds with probability 1/2 or more.
	maxTries = 256
)

// A group is a curve of prime order, and the integers modulo that order.
type group[E, S field.Element] struct {
	*curve.Curve[E]
	order *field.Field[S]
}

// setScalar decodes k into s, and reports whether it is in [1, n).
func (g *group[E, S]) setScalar(s *S, k []byte) bool {
	return g.order.SetBytes(s, k) && g.order.IsZero(s) == 0
}

// newScalar returns a uniform scalar in [1, n), by rejection.
func (g *group[E, S]) newScalar(random io.Reader) ([]byte, error) {
	k := make([]byte, g.order.Size())
	for range maxTries {
		if err := entropy.Read(random, k); err != nil {
			return nil, err
		}
		k[0] &= 0xff >> (8*len(k) - g.order.Bits)
		if g.setScalar(new(S), k) {
			return k, nil
		}
	}
	return nil, errRandom
}

// decode refuses all but finite points of the curve, which all have order n.
func (g *group[E, S]) decode(encoding []byte) (p curve.Affine[E], err error) {
	if len(encoding) == 0 || encoding[0] != uncompressed {
		return p, errPoint
	}
	if !g.Decode(&p, encoding[1:]) {
		return p, errPoint
	}
	return p, nil
}

func (g *group[E, S]) encode(p curve.Point[E]) []byte {
	affine := g.Normalize(&p)
	encoding := make([]byte, 0, 1+2*g.Field.Size())
	encoding = append(encoding, uncompressed)
	return g.Append(encoding, &affine)
}

func (g *group[E, S]) generator() []byte { return g.Append([]byte{uncompressed}, &g.Generator) }

func (g *group[E, S]) public(k []byte) []byte { return g.encode(g.Base().Mul(k)) }

func (g *group[E, S]) mul(k, point []byte) ([]byte, error) {
	p, err := g.decode(point)
	if err != nil {
		return nil, err
	}
	return g.encode(g.Mul(&p, k)), nil
}

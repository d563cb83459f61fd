package ec

import (
	"crypto/sha256"
	"crypto/sha512"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/arith/curve"
	"github.com/keyrace/keyrace/internal/crypto/dersig"
)

// A digest is a message's hash, in the first length bytes.
type digest struct {
	bytes  [sha512.Size384]byte
	length int
}

// hash uses the function that TLS pairs with the curve.
func (g *group[E, S]) hash(message []byte) (d digest) {
	if g.order.Size() > sha256.Size {
		return digest{sha512.Sum384(message), sha512.Size384}
	}
	sum := sha256.Sum256(message)
	d.length = copy(d.bytes[:], sum[:])
	return d
}

// digestScalar returns the digest's leftmost bits, as many as n has, mod n
// (SEC 1, section 4.1.3).
func (g *group[E, S]) digestScalar(hash digest) (e S) {
	kept := hash.bytes[:min(hash.length, g.order.Size())]
	if excess := 8*len(kept) - g.order.Bits; excess > 0 {
		var carry byte
		for i, b := range kept {
			kept[i] = carry | b>>excess
			carry = b << (8 - excess)
		}
	}
	g.order.SetReduced(&e, kept)
	return e
}

// xScalar returns p's x-coordinate mod n, which is zero at infinity.
func (g *group[E, S]) xScalar(p curve.Point[E]) (x S) {
	affine := g.Normalize(&p)
	encoded := g.Field.Append(make([]byte, 0, maxSize), &affine[0])
	g.order.SetReduced(&x, encoded)
	return x
}

func (g *group[E, S]) sign(random io.Reader, private []byte, hash digest) ([]byte, error) {
	n := g.order
	e := g.digestScalar(hash)
	var d, k, s S
	n.SetReduced(&d, private)
	for range maxTries {
		nonce, err := g.newScalar(random)
		if err != nil {
			return nil, err
		}
		r := g.xScalar(g.Base().Mul(nonce))
		n.SetReduced(&k, nonce)
		clear(nonce)
		// s = (e + rd)/k
		n.Invert(&k, &k)
		n.Mul(&s, &r, &d)
		n.Add(&s, &s, &e)
		n.Mul(&s, &s, &k)
		if n.IsZero(&r)|n.IsZero(&s) == 0 {
			rBytes := n.Append(make([]byte, 0, maxSize), &r)
			sBytes := n.Append(make([]byte, 0, maxSize), &s)
			return dersig.Encode(rBytes, sBytes), nil
		}
	}
	return nil, errRandom
}

func (g *group[E, S]) verify(public []byte, hash digest, signature []byte) error {
	q, err := g.decode(public)
	if err != nil {
		return err
	}
	n := g.order
	var r, s S
	rBytes := make([]byte, n.Size(), maxSize)
	sBytes := make([]byte, n.Size(), maxSize)
	if !dersig.Decode(rBytes, sBytes, signature) {
		return errSignature
	}
	if !g.setScalar(&r, rBytes) || !g.setScalar(&s, sBytes) {
		return errSignature
	}
	// The nonce's point is [e/s]G + [r/s]Q.
	e := g.digestScalar(hash)
	n.Invert(&s, &s)
	n.Mul(&e, &e, &s)
	n.Mul(&s, &r, &s)
	point := g.MulVarTime(&q, n.Append(sBytes[:0], &s))
	g.Base().AddMulVarTime(&point, n.Append(sBytes[:0], &e))

	// Nearly always x is r itself, and X = rZ^2 shows that without an inversion.
	f := g.Field
	if n.Size() > f.Size() && rBytes[0] == 0 {
		rBytes = rBytes[1:]
	}
	var scaled E
	if f.SetBytes(&scaled, rBytes) && f.IsZero(&point[2]) == 0 {
		f.Mul(&scaled, &scaled, &point[2])
		f.Mul(&scaled, &scaled, &point[2])
		if f.Equal(&scaled, &point[0]) != 0 {
			return nil
		}
	}
	if x := g.xScalar(point); n.Equal(&x, &r) == 0 {
		return errSignature
	}
	return nil
}

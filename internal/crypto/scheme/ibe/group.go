package ibe

import (
	"errors"
	"math/big"

	"github.com/keyrace/keyrace/internal/crypto/arith/curve"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/ss512"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/ss512order"
)

// Sizes in bytes. Integers are big-endian.
const (
	ScalarSize = 20
	// PointSize is for x || y, and for a pairing value a + bi as a || b.
	PointSize = 128
)

type (
	element  = ss512.Element
	scalar   = ss512order.Element
	affine   = curve.Affine[element]
	jacobian = curve.Point[element]
)

// The curve is y^2 = x^3 + 1 over F_p, and has p + 1 = hq points.
var (
	fp, fq = ss512.Field, ss512order.Field

	group = curve.New(curve.Params[element]{
		Field: fp, Double: ss512.Double, AddAffine: ss512.AddAffine, B: "01", OrderBits: fq.Bits,
		// The generator is [h]lift(2).
		X: "878756677a999c422109adc3ad02a18bf12dc30ede9ab6b08fbc689fbe5d3778" +
			"1841b041244f7c5ddb5b9a0027b278dfa8f5a30f5204226356dfcea902830f6d",
		Y: "2f96946899ebe3e924ab88606968154d810e462acae490b771040d31986d93f0" +
			"b61c42c44502ce253917a1077f4d5a7afb912beeceaa97d7e9827a4b4a413d6f",
	})

	// zetaImaginary is -3^((p+1)/4)/2. With the real part -1/2 it makes zeta, a
	// cube root of 1.
	zetaImaginary = curve.Constant(fp, "19708a40ac3110c152384fbf9229a051763599165ae29851d354b12008bd2e71"+
		"765f28aed60c11a0275842211478089b7cf3678e2efdbdb34bddf52b0985d357")

	order              = fq.AppendModulus(nil)
	cofactor, cubeRoot = exponents()
)

// exponents returns h, and the power (2p - 1)/3 that takes cube roots.
func exponents() (cofactor, cubeRoot []byte) {
	p := new(big.Int).SetBytes(fp.AppendModulus(nil))
	q := new(big.Int).SetBytes(order)
	h := new(big.Int).Add(p, big.NewInt(1))
	h.Div(h, q)
	root := new(big.Int).Add(p, p)
	root.Sub(root, big.NewInt(1))
	root.Div(root, big.NewInt(3))
	return h.Bytes(), root.Bytes()
}

// lift returns the one point of the curve with the given y.
func lift(y *element) affine {
	var x element
	ss512.Square(&x, y)
	ss512.Sub(&x, &x, &fp.One)
	fp.Exp(&x, &x, cubeRoot)
	return affine{x, *y}
}

var errPoint = errors.New("ibe: not a point of the curve's subgroup of order q")

// A Point has order q.
type Point struct {
	affine affine
	// lines is nil unless the point is precomputed.
	lines *lines
}

func newPoint(p jacobian) Point { return Point{affine: group.Normalize(&p)} }

// NewPoint parses x || y.
func NewPoint(encoding []byte) (*Point, error) {
	p := new(Point)
	if !group.Decode(&p.affine, encoding) || !group.Annihilates(order, &p.affine) {
		return nil, errPoint
	}
	return p, nil
}

// Bytes returns x || y.
func (p *Point) Bytes() []byte { return group.Append(make([]byte, 0, PointSize), &p.affine) }

// Mul returns [k]p, for a k of any length that is not a multiple of q.
func (p *Point) Mul(k []byte) (*Point, error) {
	var s scalar
	fq.SetReduced(&s, k)
	if fq.IsZero(&s) != 0 {
		return nil, errors.New("ibe: the product is the point at infinity")
	}
	product := newPoint(group.Mul(&p.affine, fq.Append(nil, &s)))
	return &product, nil
}

// Precompute returns p with a table of 30 kB that speeds up its pairings. The
// table is as secret as p.
func (p *Point) Precompute() *Point { return &Point{p.affine, newLines(&p.affine)} }

// Pair returns the Tate pairing of p and the distorted image of other, which is
// symmetric (RFC 5091, section 4.5).
func (p *Point) Pair(other *Point) []byte {
	v := p.pair(&other.affine)
	return v.append(make([]byte, 0, PointSize))
}

// pair takes any point of the curve with x != 0.
func (p *Point) pair(b *affine) value {
	f := p.miller(b)
	if fp.IsZero(&f[0])&fp.IsZero(&f[1]) == 0 {
		return finalPower(&f)
	}
	// b is one of the points of Miller's loop, where the scaled lines are zero. -b
	// is not, so pair with that and invert the result. Only a caller who knows p
	// can choose such a b, so this branch reveals nothing new.
	negative := *b
	fp.Neg(&negative[1], &b[1])
	f = p.miller(&negative)
	v := finalPower(&f)
	fp.Neg(&v[1], &v[1])
	return v
}

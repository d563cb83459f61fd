// Package ec is ECDH and ECDSA on the prime curves of SEC 2, for measurement.
// Programs that need these schemes should use crypto/ecdh and crypto/ecdsa.
//
// Points are in SEC 1's uncompressed form. Time is independent of private keys
// and nonces; verification, which has no secrets, is variable-time.
package ec

import (
	"github.com/keyrace/keyrace/internal/crypto/arith/curve"
	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/order160"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/order192"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/order224"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/order256"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/order384"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p160"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p160general"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p192"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p224"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p256"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p256general"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p384"
)

// The curves. P160 is secp160r1.
var (
	P160 = newParams(secp160r1, p160.Field, p160.Double, p160.AddAffine, order160.Field)
	P192 = newParams(secp192r1, p192.Field, p192.Double, p192.AddAffine, order192.Field)
	P224 = newParams(secp224r1, p224.Field, p224.Double, p224.AddAffine, order224.Field)
	P256 = newParams(secp256r1, p256.Field, p256.Double, p256.AddAffine, order256.Field)
	P384 = newParams(secp384r1, p384.Field, p384.Double, p384.AddAffine, order384.Field)
)

// P160General and P256General give the same results as P160 and P256, at the
// cost that a prime of no special form would have.
var (
	P160General = newParams(secp160r1, p160general.Field, p160general.Double, p160general.AddAffine, order160.Field)
	P256General = newParams(secp256r1, p256general.Field, p256general.Double, p256general.AddAffine, order256.Field)
)

// An equation is y^2 = x^3 - 3x + b, with a generator of all its points.
type equation struct{ b, x, y string }

var (
	secp160r1 = equation{
		b: "1c97befc54bd7a8b65acf89f81d4d4adc565fa45",
		x: "4a96b5688ef573284664698968c38bb913cbfc82",
		y: "23a628553168947d59dcc912042351377ac5fb32",
	}
	secp192r1 = equation{
		b: "64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1",
		x: "188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012",
		y: "07192b95ffc8da78631011ed6b24cdd573f977a11e794811",
	}
	secp224r1 = equation{
		b: "b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4",
		x: "b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21",
		y: "bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34",
	}
	secp256r1 = equation{
		b: "5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b",
		x: "6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296",
		y: "4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5",
	}
	secp384r1 = equation{
		b: "b3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef",
		x: "aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7",
		y: "3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f",
	}
)

func newParams[E, S field.Element](e equation, f *field.Field[E],
	double func(r, p *[3]E), addAffine func(r, p *[3]E, q *[2]E, negate uint64), order *field.Field[S],
) *Params {
	c := curve.New(curve.Params[E]{
		Field: f, Double: double, AddAffine: addAffine,
		MinusThree: true, B: e.b, X: e.x, Y: e.y, OrderBits: order.Bits,
	})
	return &Params{&group[E, S]{c, order}}
}

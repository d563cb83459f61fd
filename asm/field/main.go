// Command field generates one package under internal/crypto/arith/field for each prime in
// the table below: portable Go, and MULX/ADX assembly equal to it.
//
// The work is split into layers, each of which knows only the next:
//
//	formulas.go   what to compute, such as a point doubling, in field operations
//	builder.go    field operations, as a Go call and as words
//	words.go      sums and products of many words, as instructions
//	reduce.go     Montgomery reduction, fitted to the form of the prime
//	fold.go       reduction by a prime just below a power of two
//	program.go    instructions on any number of variables
//	allocate.go   variables to registers and stack slots
//
// A formula becomes one straight-line routine whose intermediate values stay in
// registers as far as they fit. That takes an allocator that can spill, which
// avo's cannot, so this generator prints its assembly itself.
//
// lanes.go and lanes_product.go add AVX2 kernels for the isogeny primes. Those
// never spill, so they do use avo.
//
// A new field is a line in the table, and a line in internal/crypto/arith/field's test.
package main

import (
	"log"
	"math/big"
	"slices"
)

//go:generate go run .

var (
	p160 = sum(power(2, 160), (-1<<31)-1)
	p192 = hex("fffffffffffffffffffffffffffffffeffffffffffffffff")
	p224 = hex("ffffffffffffffffffffffffffffffff000000000000000000000001")
	p256 = hex("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff")
	p384 = hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe" +
		"ffffffff0000000000000000ffffffff")
	ss512 = hex("b83dfb800c851836f9b95087f2642ef80b044116a536a5d5c35f02a297b82515" +
		"f98c5e7d90ae1524653d8298402f5f35ae20d87a03e791e8dc6c070d564ec663")
)

var fields = []spec{
	{name: "p160", about: "2^160 - 2^31 - 1, the prime of secp160r1", p: p160, formulas: nistCurve},
	{name: "p192", about: "2^192 - 2^64 - 1, the prime of P-192", p: p192, formulas: nistCurve},
	{name: "p224", about: "2^224 - 2^96 + 1, the prime of P-224", p: p224, formulas: nistCurve},
	{name: "p256", about: "2^256 - 2^224 + 2^192 + 2^96 - 1, the prime of P-256", p: p256, formulas: nistCurve},
	{name: "p384", about: "2^384 - 2^128 - 2^96 + 2^32 - 1, the prime of P-384", p: p384, formulas: nistCurve},

	{name: "p25519", about: "2^255 - 19, the prime of Curve25519", p: sum(power(2, 255), -19), folded: true, formulas: curve25519, portableFormulas: curve25519Portable},

	{name: "p160general", about: "the prime of secp160r1, as if it had no special form", p: p160, general: true, formulas: nistCurve},
	{name: "p256general", about: "the prime of P-256, as if it had no special form", p: p256, general: true, formulas: nistCurve},

	{name: "order160", about: "the order of secp160r1", portable: true, p: hex("0100000000000000000001f4c8f927aed3ca752257")},
	{name: "order192", about: "the order of P-192", portable: true, p: hex("ffffffffffffffffffffffff99def836146bc9b1b4d22831")},
	{name: "order224", about: "the order of P-224", portable: true, p: hex("ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d")},
	{name: "order256", about: "the order of P-256", portable: true, p: hex("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551")},
	{name: "order384", about: "the order of P-384", portable: true, p: hex("ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf" +
		"581a0db248b0a77aecec196accc52973")},

	{name: "ss512", about: "the 512-bit prime of a supersingular curve", p: ss512, formulas: slices.Concat(zeroCurve, quadratic, cyclotomic)},
	{name: "ss512order", about: "2^159 + 2^17 + 1, the order of the pairing's groups", portable: true, p: sum(power(2, 159), 1<<17+1)},

	{name: "p503", about: "2^250 * 3^159 - 1, a prime of SIKE", p: isogenyPrime(250, 159), lazy: true, formulas: quadratic},
	{name: "p751", about: "2^372 * 3^239 - 1, a prime of SIKE", p: isogenyPrime(372, 239), lazy: true, formulas: quadratic},
}

func main() {
	for _, field := range fields {
		if err := field.write(); err != nil {
			log.Fatalf("%s: %v", field.name, err)
		}
	}
	writeLanes(isogenyPrime(250, 159), isogenyPrime(372, 239))
}

func hex(digits string) *big.Int {
	x, ok := new(big.Int).SetString(digits, 16)
	if !ok {
		log.Fatalf("%q is not hexadecimal", digits)
	}
	return x
}

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}

func sum(x *big.Int, y int64) *big.Int { return new(big.Int).Add(x, big.NewInt(y)) }

func isogenyPrime(twos, threes int64) *big.Int {
	return sum(new(big.Int).Mul(power(2, twos), power(3, threes)), -1)
}

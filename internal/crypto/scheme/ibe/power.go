package ibe

import (
	"github.com/keyrace/keyrace/internal/crypto/arith/curve"
	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/ss512"
)

// A value is v[0] + v[1]*i, of norm 1. Its inverse is its conjugate.
type value [2]element

func (v *value) append(b []byte) []byte {
	b = fp.Append(b, &v[0])
	return fp.Append(b, &v[1])
}

func (v *value) mul(x, y *value) {
	ss512.Mul2((*[2]element)(v), (*[2]element)(x), (*[2]element)(y))
}

// finalPower returns (f[0] + f[1]*zeta)^((p^2 - 1)/q), which is (conj(f)/f)^h.
func finalPower(f *[2]element) value {
	// The conjugate of f, in the basis (1, i).
	var conjugate [2]element
	ss512.Half(&conjugate[0], &f[1])
	ss512.Sub(&conjugate[0], &f[0], &conjugate[0])
	ss512.Mul(&conjugate[1], &f[1], &zetaImaginary)
	fp.Neg(&conjugate[1], &conjugate[1])

	// conj(f)/f is conj(f)^2 over f's norm. The power also needs the inverse of
	// that quotient's imaginary part, and one inversion gives both.
	var square [2]element
	var norm, t element
	ss512.Square2(&square, &conjugate)
	ss512.Square(&norm, &conjugate[0])
	ss512.Square(&t, &conjugate[1])
	ss512.Add(&norm, &norm, &t)
	inverses := [2]element{norm, square[1]}
	fp.InvertAll(inverses[:], make([]element, 2))
	ss512.Mul(&square[0], &square[0], &inverses[0])
	ss512.Mul(&t, &norm, &inverses[1])
	return lucas(&square[0], &t, cofactor)
}

// pow returns v^k, for a v that is not real.
func (v *value) pow(k []byte) value {
	var inverse element
	fp.Invert(&inverse, &v[1])
	return lucas(&v[0], &inverse, k)
}

// lucas returns (c + si)^k for a number of norm 1, given c and 1/s. It is a
// ladder on the traces V(j) = 2 Re (c + si)^j, at a product and a square a bit:
// V(2j) = V(j)^2 - 2 and V(2j+1) = V(j)V(j+1) - V(1).
func lucas(c, sInverse *element, k []byte) (v value) {
	var two, trace element
	ss512.Add(&two, &fp.One, &fp.One)
	ss512.Add(&trace, c, c)
	low, high := two, trace
	var swapped uint64
	for i := range 8 * len(k) {
		bit := -uint64((k[i/8] >> (7 - i%8)) & 1)
		field.Swap(bit^swapped, &low, &high)
		swapped = bit
		ss512.Mul(&high, &high, &low)
		ss512.Square(&low, &low)
		ss512.Sub(&high, &high, &trace)
		ss512.Sub(&low, &low, &two)
	}
	field.Swap(swapped, &low, &high)
	// The next power's real part is v[0]*c - v[1]*s.
	ss512.Half(&v[0], &low)
	ss512.Half(&high, &high)
	ss512.Mul(&v[1], &v[0], c)
	ss512.Sub(&v[1], &v[1], &high)
	ss512.Mul(&v[1], &v[1], sInverse)
	return v
}

const powerWindow = 5

// powers holds a fixed value's powers for every signed digit of an exponent.
type powers [][1 << (powerWindow - 1)][2]element

func newPowers(rowBase value) powers {
	table := make(powers, curve.Digits(fq.Bits, powerWindow))
	for i := range table {
		power := value{fp.One}
		for j := range table[i] {
			power.mul(&power, &rowBase)
			table[i][j] = power
		}
		rowBase.mul(&power, &power)
	}
	return table
}

// pow returns the value's power k < q.
func (table powers) pow(k []byte) value {
	v := value{fp.One}
	for i := range table {
		magnitude, negative := curve.Digit(k, i, powerWindow)
		var factor value
		var minus element
		curve.Lookup((*[2]element)(&factor), table[i][:], magnitude)
		field.Select(&factor[0], field.Nonzero(magnitude), &factor[0], &fp.One)
		fp.Neg(&minus, &factor[1])
		field.Select(&factor[1], negative, &minus, &factor[1])
		v.mul(&v, &factor)
	}
	return v
}

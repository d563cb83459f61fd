package x25519

import "github.com/keyrace/keyrace/internal/crypto/arith/field/p25519"

// The bits of a clamped scalar, and how many low ones are zero.
const scalarBits, cofactorBits = 255, 3

func (k *Scalar) times(u *Point) fraction {
	clamped := k.clamped()
	return ladder(clamped[:], scalarBits, u)
}

// LowOrder reports whether the order of u divides 8, on the curve or on its twist.
// Every private key shares the secret zero with such a point, and with no other:
// a clamped scalar is 8 times a number below the prime factor of either order.
func (u *Point) LowOrder() bool {
	product := ladder([]byte{1 << cofactorBits}, cofactorBits+1, u)
	return p25519.Field.IsZero(&product.denominator) != 0
}

// ladder returns [k]u, for an even little-endian k of the given length in bits.
func ladder(k []byte, bits int, point *Point) fraction {
	u := point.element()
	// With m the bits of k so far, these are [m]u and [m+1]u, or after a set bit
	// the other way round.
	pair := [4]element{{1}, {0}, u, {1}}
	var previous uint64
	for i := bits - 1; i >= 0; i-- {
		bit := uint64(k[i>>3] >> (i & 7) & 1)
		swap := -(bit ^ previous)
		p25519.LadderStep(&pair, &u, swap)
		previous = bit
	}
	return fraction{pair[0], pair[1]}
}

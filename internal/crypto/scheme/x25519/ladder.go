package x25519

import (
	"slices"

	"github.com/keyrace/keyrace/internal/crypto/arith/field/p25519"
)

// scalarBits is the length of a clamped scalar.
const scalarBits = 255

// lowOrder has every u below 2^255 whose order divides 8: 0, 1, two of order 8, p - 1, p and p + 1.
var lowOrder = [...]element{
	{0},
	{1},
	{0xaeb8413b7c7aebe0, 0x6ac49ff1fae35616, 0xfdb1329ceb8d09da, 0x00b8495f16056286},
	{0x248c50a3bc959c5f, 0x5bef839c55b1d0b1, 0x868e1c58c45c4404, 0x57119fd0dd4e22d8},
	{1<<64 - 20, 1<<64 - 1, 1<<64 - 1, 1<<63 - 1},
	{1<<64 - 19, 1<<64 - 1, 1<<64 - 1, 1<<63 - 1},
	{1<<64 - 18, 1<<64 - 1, 1<<64 - 1, 1<<63 - 1},
}

// LowOrder reports whether the order of u divides 8, on the curve or on its twist.
// Every private key shares the secret zero with such a point, and with no other:
// a clamped scalar is 8 times a number below the prime factor of either order.
// Its time depends on u, which is public.
func (u *Point) LowOrder() bool { return slices.Contains(lowOrder[:], u.element()) }

// times returns [k]u.
func (k *Scalar) times(point *Point) fraction {
	clamped := k.clamped()
	u := point.element()
	return ladder(&clamped, &u)
}

// ladderGeneric returns [k]u, for an even k below 2^scalarBits.
func ladderGeneric(k *Scalar, u *element) fraction {
	// With m the bits of k so far, these are [m]u and [m+1]u, or after a set bit
	// the other way round.
	pair := [4]element{{1}, {0}, *u, {1}}
	var previous uint64
	for i := scalarBits - 1; i >= 0; i-- {
		bit := uint64(k[i>>3] >> (i & 7) & 1)
		swap := -(bit ^ previous)
		p25519.LadderStep(&pair, u, swap)
		previous = bit
	}
	return fraction{pair[0], pair[1]}
}

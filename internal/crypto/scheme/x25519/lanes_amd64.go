//go:build !purego

package x25519

import "math/bits"

const (
	limbBits = 51
	limbMask = 1<<limbBits - 1
)

// A quad is four elements, as quad[limb][lane]. Limb i has the weight 2^(51i), and is below 2^60.
type quad [5][lanes]uint64

func (q *quad) set(lane int, x *element) {
	q[0][lane] = x[0] & limbMask
	q[1][lane] = (x[0]>>51 | x[1]<<13) & limbMask
	q[2][lane] = (x[1]>>38 | x[2]<<26) & limbMask
	q[3][lane] = (x[2]>>25 | x[3]<<39) & limbMask
	q[4][lane] = x[3] >> 12
}

func (q *quad) get(lane int, x *element) {
	// With the top limb cut to 51 bits, the sum fits four words. 2^255 is 19 mod p.
	top := q[4][lane]
	l0 := q[0][lane] + 19*(top>>limbBits)
	l1, l2, l3, l4 := q[1][lane], q[2][lane], q[3][lane], top&limbMask
	w0, carry := bits.Add64(l0, l1<<51, 0)
	w1, carry := bits.Add64(l1>>13, l2<<38, carry)
	w2, carry := bits.Add64(l2>>26, l3<<25, carry)
	w3, _ := bits.Add64(l3>>39, l4<<12, carry)

	x[0], carry = bits.Add64(w0, 19*(w3>>63), 0)
	x[1], carry = bits.Add64(w1, 0, carry)
	x[2], carry = bits.Add64(w2, 0, carry)
	x[3] = w3&^(1<<63) + carry
}

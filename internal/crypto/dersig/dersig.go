// Package dersig writes and reads the signatures of DSA and ECDSA.
package dersig

import "bytes"

// A signature is a DER sequence of two integers. In our groups it is under
// 128 bytes, so each length is one byte. encoding/asn1 is not used because it
// works by reflection on big.Int, inside what the race times.
const (
	tagInteger  = 0x02
	tagSequence = 0x30
)

// Encode takes two big-endian integers that are not zero.
func Encode(r, s []byte) []byte {
	der := append(make([]byte, 0, 8+len(r)+len(s)), tagSequence, 0)
	for _, integer := range [][]byte{r, s} {
		integer = bytes.TrimLeft(integer, "\x00")
		if integer[0] < 0x80 {
			der = append(der, tagInteger, byte(len(integer)))
		} else {
			der = append(der, tagInteger, byte(len(integer)+1), 0)
		}
		der = append(der, integer...)
	}
	der[1] = byte(len(der) - 2)
	return der
}

// Decode fills the zeroed r and s, and reports whether der is the one
// encoding of two positive integers that fit them.
func Decode(r, s, der []byte) bool {
	rest := der[min(2, len(der)):]
	for _, dst := range [][]byte{r, s} {
		if len(rest) < 2 || len(rest) < 2+int(rest[1]) {
			return false
		}
		end := 2 + int(rest[1])
		integer := bytes.TrimLeft(rest[2:end], "\x00")
		if len(integer) == 0 || len(integer) > len(dst) {
			return false
		}
		copy(dst[len(dst)-len(integer):], integer)
		rest = rest[end:]
	}
	return bytes.Equal(der, Encode(r, s))
}

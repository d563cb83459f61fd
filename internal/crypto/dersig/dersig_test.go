package dersig

import (
	"bytes"
	"encoding/asn1"
	"math/big"
	"testing"
)

// size is that of the longest integers in use, which are P-384's.
const size = 48

// reference is Decode by encoding/asn1.
func reference(der []byte) (pair []*big.Int, ok bool) {
	if _, err := asn1.Unmarshal(der, &pair); err != nil || len(pair) != 2 {
		return nil, false
	}
	for _, x := range pair {
		if x.Sign() <= 0 || x.BitLen() > 8*size {
			return nil, false
		}
	}
	again, err := asn1.Marshal(pair)
	return pair, err == nil && bytes.Equal(again, der)
}

func FuzzDecode(f *testing.F) {
	integers := [][]byte{{1}, {0x80}, bytes.Repeat([]byte{0xff}, size), bytes.Repeat([]byte{1}, size+1)}
	for _, r := range integers {
		for _, s := range integers {
			f.Add(Encode(r, s))
		}
	}
	f.Add([]byte("\x30\x06\x02\x01\x00\x02\x01\x01"))     // zero
	f.Add([]byte("\x30\x06\x02\x01\x80\x02\x01\x01"))     // negative
	f.Add([]byte("\x30\x07\x02\x02\x00\x01\x02\x01\x01")) // padded
	f.Fuzz(func(t *testing.T, der []byte) {
		var r, s [size]byte
		want, valid := reference(der)
		if ok := Decode(r[:], s[:], der); ok != valid {
			t.Fatalf("Decode(%x) = %t", der, ok)
		}
		if valid && (new(big.Int).SetBytes(r[:]).Cmp(want[0]) != 0 || new(big.Int).SetBytes(s[:]).Cmp(want[1]) != 0) {
			t.Errorf("%x gives %x and %x, want %x", der, r, s, want)
		}
	})
}

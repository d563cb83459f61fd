package prehash

import (
	"crypto"
	"encoding/hex"
	"strings"
	"testing"
)

// The identifiers are those printed in FIPS 205, Algorithm 23.
func TestEncode(t *testing.T) {
	for _, c := range []struct {
		hash crypto.Hash
		size int
		oid  string
	}{
		{crypto.SHA256, 32, "0609608648016503040201"},
		{crypto.SHA512, 64, "0609608648016503040203"},
		{SHAKE128, 32, "060960864801650304020b"},
		{SHAKE256, 64, "060960864801650304020c"},
	} {
		got, err := Encode(c.hash, make([]byte, c.size))
		if want := c.oid + strings.Repeat("00", c.size); err != nil || hex.EncodeToString(got) != want {
			t.Errorf("%s: %x, %v", Name(c.hash), got, err)
		}
		if _, err := Encode(c.hash, make([]byte, c.size+1)); err == nil {
			t.Errorf("%s takes a digest of the wrong size", Name(c.hash))
		}
	}
	for _, hash := range []crypto.Hash{0, crypto.SHA1, 999} {
		if _, err := Encode(hash, make([]byte, 20)); err == nil {
			t.Errorf("%s is taken for a pre-hash", Name(hash))
		}
	}
}

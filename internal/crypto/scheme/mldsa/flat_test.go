package mldsa

import (
	"bytes"
	"reflect"
	"testing"
)

func TestFlatKey(t *testing.T) {
	seed, random := [SeedSize]byte{1}, [RandomSize]byte{2}
	m := Text([]byte("message"), "context")
	for _, p := range []*Params{MLDSA87, MLDSA65, MLDSA44} {
		flat, sk := p.DeriveFlat(&seed), p.Generate(&seed)
		public := make([]byte, p.PublicKeySize())
		flat.CopyPublicKey(public)
		if !bytes.Equal(public, sk.PublicKey().Bytes()) {
			t.Errorf("%v: the public keys differ", p)
		}
		got, _ := flat.Sign(m, &random)
		want, err := sk.Sign(m, &random)
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%v: the signatures differ: %v", p, err)
		}
		if _, err := flat.Sign(Mu(nil), &random); err == nil {
			t.Errorf("%v: an empty μ was signed", p)
		}

		if !p.Verify(public, m, got) {
			t.Errorf("%v: a valid signature is refused", p)
		}
		if p.Verify(public, Text(nil, ""), got) || p.Verify(public, Mu(nil), got) || p.Verify(public[1:], m, got) || p.Verify(public, m, got[1:]) {
			t.Errorf("%v: an invalid signature is accepted", p)
		}

		MLDSA87.Generate(&[SeedSize]byte{3}) // It leaves another matrix in the pool.
		if !reflect.DeepEqual(flat, p.DeriveFlat(&seed)) {
			t.Errorf("%v: keys from one seed differ", p)
		}
	}
}

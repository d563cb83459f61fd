//go:build go1.27

package mldsa

import (
	"bytes"
	"crypto"
	gomldsa "crypto/mldsa"
	"crypto/sha3"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

func TestGoOptions(t *testing.T) {
	for i, params := range []gomldsa.Parameters{gomldsa.MLDSA44(), gomldsa.MLDSA65(), gomldsa.MLDSA87()} {
		ours := seededKey(sets[i], "go")
		theirs := testenv.Must(gomldsa.NewPrivateKey(params, ours.Bytes()))
		tr := sha3.SumSHAKE256(ours.PublicKey().Bytes(), 64)
		mu := sha3.SumSHAKE256(slices.Concat(tr, []byte("\x00\x03abc"), message), MuSize)
		for _, test := range []struct {
			input   []byte
			opts    crypto.SignerOpts
			context string
		}{
			{message, &gomldsa.Options{Context: "abc"}, "abc"},
			{message, &gomldsa.Options{}, ""},
			{message, (*gomldsa.Options)(nil), ""},
			{mu, crypto.MLDSAMu, "abc"},
		} {
			got := testenv.Must(ours.SignDeterministic(test.input, test.opts))
			if !bytes.Equal(got, testenv.Must(theirs.SignDeterministic(test.input, test.opts))) {
				t.Errorf("%v, %#v: the signature is not Go's", params, test.opts)
			}
			hedged := testenv.Must(ours.Sign(nil, test.input, test.opts))
			if err := gomldsa.Verify(theirs.PublicKey(), message, hedged, &gomldsa.Options{Context: test.context}); err != nil {
				t.Errorf("%v, %#v: %v", params, test.opts, err)
			}
		}
		for _, opts := range []crypto.SignerOpts{crypto.MLDSAMu, &gomldsa.Options{Context: strings.Repeat("c", 256)}} {
			if _, err := ours.Sign(nil, message, opts); err == nil {
				t.Errorf("%v: a wrong size passes with %T", params, opts)
			}
		}
	}
}

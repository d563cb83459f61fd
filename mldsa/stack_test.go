package mldsa

import (
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/stack"
)

func TestStackStaysSmall(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		params := MLDSA87()
		stored := seededKey(params, "stack")
		signature := testenv.Must(stored.Sign(nil, message, nil))
		stack.Check(t, "making a key and signing twice", func() {
			sk := testenv.Must(GenerateKey(params))
			testenv.Must(sk.Sign(nil, message, nil))
			testenv.Must(sk.Sign(nil, message, nil))
		})
		stack.Check(t, "loading an expanded key", func() { testenv.Must(NewExpandedPrivateKey(params, stored.ExpandedBytes())) })
		stack.Check(t, "verifying twice", func() {
			pk := testenv.Must(NewPublicKey(params, stored.PublicKey().Bytes()))
			for range 2 {
				if err := Verify(pk, message, signature, nil); err != nil {
					t.Error(err)
				}
			}
		})
	})
}

package research

import (
	"fmt"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/stack"
	"github.com/keyrace/keyrace/research/bcns15"
	"github.com/keyrace/keyrace/research/frodo"
	"github.com/keyrace/keyrace/research/ibe"
	"github.com/keyrace/keyrace/research/ln16"
	"github.com/keyrace/keyrace/research/newhope"
	"github.com/keyrace/keyrace/research/ntru"
	"github.com/keyrace/keyrace/research/sidh"
	"github.com/keyrace/keyrace/research/sike"
)

func TestExchangesNeedLittleStack(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		checkStack(t, bcns15.GenerateKey, bcns15.Encapsulate)
		checkStack(t, frodo.GenerateKey, frodo.Encapsulate)
		checkStack(t, ln16.GenerateKey, ln16.Encapsulate)
		checkStack(t, newhope.Original.GenerateKey, newhope.Original.Encapsulate)
		checkStack(t, ntru.EES743EP1.GenerateKey, ntru.EES743EP1.Encapsulate)
		checkStack(t, ntru.EES743EP1.WithAES().GenerateKey, ntru.EES743EP1.WithAES().Encapsulate)
		checkStack(t, sidh.P503.GenerateKey, sidh.P503.Encapsulate)
		checkStack(t, sike.P751.GenerateKey, sike.P751.Encapsulate)
	})
}

func checkStack[K privateKey](t *testing.T, generate func() (K, error), encapsulate func([]byte) ([]byte, []byte, error)) {
	t.Helper()
	var key K
	var ciphertext []byte
	name := fmt.Sprintf("%T", key)
	stack.Check(t, "generating a "+name, func() { key = testenv.Must(generate()) })
	stack.Check(t, "encapsulating to a "+name, func() { _, ciphertext, _ = encapsulate(key.PublicKey()) })
	stack.Check(t, "decapsulating with a "+name, func() { testenv.Must(key.Decapsulate(ciphertext)) })
}

func TestIBENeedsLittleStack(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		var master *ibe.MasterKey
		var key *ibe.PrivateKey
		var ciphertext []byte
		stack.Check(t, "Setup", func() { master = testenv.Must(ibe.Setup()) })
		stack.Check(t, "Extract", func() { key = testenv.Must(master.Extract(nil)) })
		stack.Check(t, "Encrypt", func() { ciphertext = testenv.Must(master.PublicKey().Encrypt(nil, nil)) })
		stack.Check(t, "Encrypt after Precompute", func() { testenv.Must(master.PublicKey().Precompute().Encrypt(nil, nil)) })
		stack.Check(t, "Decrypt", func() { testenv.Must(key.Decrypt(ciphertext)) })
		stack.Check(t, "Decrypt after Precompute", func() { testenv.Must(key.Precompute().Decrypt(ciphertext)) })
	})
}

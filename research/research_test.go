package research

import (
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/leak"
	"github.com/keyrace/keyrace/research/bcns15"
	"github.com/keyrace/keyrace/research/frodo"
	"github.com/keyrace/keyrace/research/ibe"
	"github.com/keyrace/keyrace/research/ln16"
	"github.com/keyrace/keyrace/research/newhope"
	"github.com/keyrace/keyrace/research/ntru"
	"github.com/keyrace/keyrace/research/sidh"
	"github.com/keyrace/keyrace/research/sike"
)

type privateKey interface {
	PublicKey() []byte
	Decapsulate(ciphertext []byte) (shared []byte, err error)
}

type scheme[K privateKey] interface {
	GenerateKey() (K, error)
	Encapsulate(public []byte) (shared, ciphertext []byte, err error)
}

func TestZeroKeysAreRefused(t *testing.T) {
	for key, ciphertextSize := range map[privateKey]int{
		new(bcns15.PrivateKey): bcns15.CiphertextSize, new(frodo.PrivateKey): frodo.CiphertextSize,
		new(ln16.PrivateKey): ln16.CiphertextSize, new(newhope.PrivateKey): newhope.CiphertextSize,
		new(ntru.PrivateKey): 552, new(sidh.PrivateKey): 378, new(sike.PrivateKey): 402,
	} {
		if _, err := key.Decapsulate(make([]byte, ciphertextSize)); err == nil || key.PublicKey() != nil {
			t.Errorf("%T: the error is %v, and the public key %x", key, err, key.PublicKey())
		}
	}
}

func TestZeroSchemesAreRefused(t *testing.T) {
	checkZeroScheme(t, newhope.Scheme{}, newhope.PublicKeySize)
	checkZeroScheme(t, ntru.Scheme{}, 556)
	checkZeroScheme(t, sidh.Scheme{}, 378)
	checkZeroScheme(t, sike.Scheme{}, 378)
}

func checkZeroScheme[K privateKey](t *testing.T, s scheme[K], publicSize int) {
	t.Helper()
	_, _, encapsulating := s.Encapsulate(make([]byte, publicSize))
	if generating := testenv.ErrorOf(s.GenerateKey()); generating == nil || encapsulating == nil {
		t.Errorf("%T: the errors are %v and %v", s, generating, encapsulating)
	}
}

func TestKeysAreNotPrinted(t *testing.T) {
	master := testenv.Must(ibe.Setup())
	extracted := testenv.Must(master.Extract([]byte("alice")))
	for _, key := range []any{
		testenv.Must(bcns15.GenerateKey()), testenv.Must(frodo.GenerateKey()), testenv.Must(ln16.GenerateKey()),
		testenv.Must(newhope.Original.GenerateKey()), testenv.Must(ntru.EES401EP2.GenerateKey()),
		testenv.Must(sidh.P503.GenerateKey()), testenv.Must(sike.P503.GenerateKey()), master, extracted,
	} {
		leak.Check(t, key)
	}
}

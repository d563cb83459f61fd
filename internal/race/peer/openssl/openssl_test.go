package openssl

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/testenv"
)

func newKEM(t *testing.T, scheme string) bench.KEM {
	t.Helper()
	path := os.Getenv("KEYRACE_OPENSSL4")
	if path == "" || dynlib.Unavailable() != nil {
		t.Skip("needs KEYRACE_OPENSSL4, and a build that loads libraries")
	}
	_, impls, err := Load(testenv.Must(dynlib.Open(path)))
	if err != nil {
		t.Fatal(err)
	}
	return impls[slices.IndexFunc(impls, func(impl bench.Implementation) bool { return impl.Scheme.Name == scheme })].KEM()
}

func TestHybridsTakeOneKeyAfterAnother(t *testing.T) {
	for scheme := range hybrids {
		party := newKEM(t, scheme).(*kem)
		for range 3 {
			shared, ciphertext, err := party.Encapsulate(testenv.Must(party.GenerateKey()))
			if err != nil || !bytes.Equal(shared, testenv.Must(party.Decapsulate(ciphertext))) {
				t.Errorf("%s: the secrets differ, with the error %v", scheme, err)
			}
		}
		_ = party.Close() // It cannot fail.
	}
}

// Only a pairwise test can tell that a key's secret vector has been changed.
func TestStoredKeysGetNoPairwiseTest(t *testing.T) {
	party := newKEM(t, "ml-kem-768").(*mlkem)
	defer party.Close()
	shared, ciphertext, err := party.Encapsulate(testenv.Must(party.GenerateKey()))
	if err != nil {
		t.Fatal(err)
	}
	private := testenv.Must(party.StorePrivateKey())
	clear(private[:384])
	if got, err := party.DecapsulateStored(private, ciphertext); err != nil || bytes.Equal(got, shared) {
		t.Errorf("with another secret vector, the secret is %x and the error %v", got, err)
	}
	private[len(private)-64]++
	if _, err := party.DecapsulateStored(private, ciphertext); err == nil {
		t.Error("a key with a wrong hash was accepted")
	}
}

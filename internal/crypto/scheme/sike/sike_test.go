package sike

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

func exchange(t *testing.T, p *Params, random *testenv.Stream) (key *PrivateKey, shared, ciphertext []byte) {
	t.Helper()
	key, err := p.GenerateKey(random)
	if err == nil {
		shared, ciphertext, err = p.Encapsulate(random, key.PublicKey())
	}
	if err != nil {
		t.Fatal(err)
	}
	return key, shared, ciphertext
}

func expectShared(t *testing.T, key *PrivateKey, ciphertext, want []byte) {
	t.Helper()
	if got, err := key.Decapsulate(ciphertext); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%x gives %x, want %x; error: %v", ciphertext, got, want, err)
	}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("TestSeededExchanges runs the same kernels")
	}
}

func TestSeededExchanges(t *testing.T) {
	cases := []struct {
		p         *Params
		exchanges int
		want      string
	}{{P503, 1, "65317ae1f3c399696ad7c5596239c1a3"}, {P503, 10, "86d3fa63479a7d7fa5fb551d76be0148"}, {P751, 4, "2ba710ab537c584958c040469d6b7683"}}
	if testing.Short() {
		cases = cases[:1]
	}
	testenv.EachLevel(t, func(t *testing.T) {
		for _, c := range cases {
			random := testenv.Random("sike")
			hash := sha256.New()
			for range c.exchanges {
				key, shared, ciphertext := exchange(t, c.p, random)
				expectShared(t, key, ciphertext, shared)
				hash.Write(slices.Concat(key.Bytes(), ciphertext, shared))
			}
			if got := fmt.Sprintf("%x", hash.Sum(nil)[:16]); got != c.want {
				t.Errorf("digest %s, want %s", got, c.want)
			}
		}
	})
}

func TestFalseCiphertextsGiveTheRejectionKey(t *testing.T) {
	skipIfShort(t)
	p := P503
	random := testenv.Random("false")
	key, _, ciphertext := exchange(t, p, random)
	for _, bad := range [][]byte{
		make([]byte, len(ciphertext)),
		slices.Concat(key.PublicKey(), ciphertext[p.PublicKeySize():]),
	} {
		expectShared(t, key, bad, p.hash(key.rejection, bad))
	}
}

func TestMalformedPublicKeysAreRefused(t *testing.T) {
	skipIfShort(t)
	p := P503
	random := testenv.Random("malformed")
	key, _, ciphertext := exchange(t, p, random)
	size := p.PublicKeySize()
	for _, bad := range [][]byte{
		nil, ciphertext, ciphertext[:size], make([]byte, size), bytes.Repeat([]byte{0xff}, size),
		slices.Concat([]byte{^key.public[0]}, key.public[1:]),
	} {
		if _, _, err := p.Encapsulate(random, bad); err == nil {
			t.Errorf("accepted %x", bad)
		}
	}
}

func TestOneKeyServesManyGoroutines(t *testing.T) {
	skipIfShort(t)
	key, shared, ciphertext := exchange(t, P503, testenv.Random("concurrent"))
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() { expectShared(t, key, ciphertext, shared) })
	}
	group.Wait()
}

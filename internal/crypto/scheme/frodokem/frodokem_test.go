package frodokem

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/testenv"
)

var sets = []*Params{AES640, SHAKE640, AES976, SHAKE976, AES1344, SHAKE1344}

// quickSets leaves out, under -short, all but the smallest set.
func quickSets() []*Params {
	if testing.Short() {
		return sets[:1]
	}
	return sets
}

// TestAccumulated pins a seeded run, with a stored key and invalid ciphertexts too.
func TestAccumulated(t *testing.T) {
	rounds, want := 4, "a310cfac3b78e1157f5b052291d533b8ba5058b89d780b5ae196d45c16f176f6"
	if testing.Short() {
		rounds, want = 1, "d85759847fc7cfd5cc70ba9d58221702dce6c7e5f3f7505b0f697008b38626a9"
	}
	testenv.EachLevel(t, func(t *testing.T) {
		random := entropy.Seeded([]byte("frodokem"))
		digest := sha256.New()
		for _, p := range quickSets() {
			for range rounds {
				k := testenv.Must(p.ParsePrivateKey(testenv.Must(p.GenerateKey(random)).Bytes()))
				shared, ciphertext, err := k.Public.Encapsulate(random)
				if err != nil || !bytes.Equal(testenv.Must(k.Decapsulate(ciphertext)), shared) {
					t.Fatalf("%s: the keys differ; error %v", p.Name, err)
				}
				testenv.Must(random.Read(ciphertext))
				fmt.Fprintf(digest, "%x %x %x\n", k.Bytes(), shared, testenv.Must(k.Decapsulate(ciphertext)))
			}
		}
		if got := fmt.Sprintf("%x", digest.Sum(nil)); got != want {
			t.Errorf("the digest is %s, want %s", got, want)
		}
	})
}

// TestRejection changes low bits, which leave the message as it was, so that only
// the comparison can notice.
func TestRejection(t *testing.T) {
	for _, p := range quickSets() {
		random := testenv.Random(p.Name)
		k := testenv.Must(p.GenerateKey(random))
		_, ciphertext, err := k.Public.Encapsulate(random)
		if err != nil {
			t.Fatal(err)
		}
		for _, entries := range []int{8, p.entries(), p.entries() + 8, p.entries() + squareEntries} {
			changed := bytes.Clone(ciphertext)
			changed[p.packedSize(entries)-1] ^= 1
			want := make([]byte, p.secretSize)
			p.hash.Sum(want, changed, k.Bytes()[:p.secretSize])
			if got := testenv.Must(k.Decapsulate(changed)); !bytes.Equal(got, want) {
				t.Errorf("%s, with entry %d changed: %x, want %x", p.Name, entries-1, got, want)
			}
		}
	}
}

func TestDamagedPrivateKeysAreRefused(t *testing.T) {
	for _, p := range quickSets() {
		encoded := testenv.Must(p.GenerateKey(testenv.Random(p.Name))).Bytes()
		for _, at := range []int{p.secretSize, len(encoded) - 1} {
			changed := bytes.Clone(encoded)
			changed[at] ^= 1
			if _, err := p.ParsePrivateKey(changed); !errors.Is(err, errHash) {
				t.Errorf("%s, with byte %d changed: %v", p.Name, at, err)
			}
		}
		limit := len(p.bounds)
		for entry, want := range map[int]error{limit: nil, -limit: nil, limit + 1: errRange, -limit - 1: errRange, 1 << 15: errRange} {
			binary.LittleEndian.PutUint16(encoded[len(encoded)-p.secretSize-2:], uint16(entry))
			if _, err := p.ParsePrivateKey(encoded); !errors.Is(err, want) {
				t.Errorf("%s, with the entry %d: %v", p.Name, entry, err)
			}
		}
	}
}

func BenchmarkExchange(b *testing.B) {
	for _, p := range sets {
		b.Run(p.Name, func(b *testing.B) {
			for b.Loop() {
				k := testenv.Must(p.GenerateKey(nil))
				_, ciphertext, _ := p.Encapsulate(nil, k.PublicKey())
				testenv.Must(k.Decapsulate(ciphertext))
			}
		})
	}
}

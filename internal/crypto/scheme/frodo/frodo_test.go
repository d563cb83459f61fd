package frodo

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/testenv"
)

func TestAccumulated(t *testing.T) {
	if testing.Short() {
		t.Skip("a long run")
	}
	testenv.EachLevel(t, func(t *testing.T) {
		random := entropy.Seeded([]byte("frodo"))
		digest := sha256.New()
		for range 50 {
			key, err := Params{}.GenerateKey(random)
			if err != nil {
				t.Fatal(err)
			}
			shared, ciphertext, err := Params{}.Encapsulate(random, key.PublicKey())
			if err != nil {
				t.Fatal(err)
			}
			if got, err := key.Decapsulate(ciphertext); err != nil || !bytes.Equal(got, shared) {
				t.Fatalf("%x came back as %x, %v", shared, got, err)
			}
			digest.Write(slices.Concat(key.PublicKey(), ciphertext, shared))
		}
		const want = "efbc7fe90064d95b5e20b30621216ca71d3c1da4d4bbdd692a32d3ceef70f05c"
		if got := fmt.Sprintf("%x", digest.Sum(nil)); got != want {
			t.Errorf("the digest is %s, want %s", got, want)
		}
	})
}

// Two entries that differ by less than a quarter step give the same bits.
func TestReconciliation(t *testing.T) {
	stride := squareEntries
	if testing.Short() {
		stride *= 7
	}
	for first := 0; first < 1<<16; first += stride {
		for _, gap := range []int{1 - step/4, -1, 0, 1, step/4 - 1} {
			var v, w [squareEntries]uint16
			for i := range v {
				v[i], w[i] = uint16(first+i), uint16(first+i+gap)
			}
			var hints [hintSize]byte
			hint(hints[:], &v)
			reconcile(&w, hints[:])
			if !bytes.Equal(round(&v), round(&w)) {
				t.Fatalf("entries from %d on disagree with those %d away", first, gap)
			}
		}
	}
}

// Every string of the right length is a message, and none of another is.
func TestAnyMessage(t *testing.T) {
	random := testenv.Random("messages")
	key := &PrivateKey{s: make([]uint16, entries)}
	for _, size := range []int{0, 1, MatrixSize, CiphertextSize - 1, CiphertextSize, CiphertextSize + 1, PublicKeySize - 1, PublicKeySize, PublicKeySize + 1} {
		message := testenv.Guarded[byte](t, size+1)[1:]
		copy(message, random.Bytes(size))
		if _, _, err := (Params{}).Encapsulate(nil, message); (err == nil) != (size == PublicKeySize) {
			t.Errorf("a public key of %d bytes gave %v", size, err)
		}
		if _, err := key.Decapsulate(message); (err == nil) != (size == CiphertextSize) {
			t.Errorf("a ciphertext of %d bytes gave %v", size, err)
		}
	}
}

func TestMissingKeyOrRandomness(t *testing.T) {
	for _, key := range []*PrivateKey{nil, {}} {
		if _, err := key.Decapsulate(make([]byte, CiphertextSize)); err == nil || key.PublicKey() != nil {
			t.Error("a key that was not generated works")
		}
	}
	if _, err := (Params{}).GenerateKey(bytes.NewReader(nil)); err == nil {
		t.Error("made a key from no randomness")
	}
	if _, _, err := (Params{}).Encapsulate(bytes.NewReader(nil), make([]byte, PublicKeySize)); err == nil {
		t.Error("made a secret from no randomness")
	}
}

func BenchmarkFrodo(b *testing.B) {
	testenv.EachLevel(b, func(b *testing.B) {
		key, _ := Params{}.GenerateKey(nil)
		public := key.PublicKey()
		_, ciphertext, _ := Params{}.Encapsulate(nil, public)
		b.Run("keygen", func(b *testing.B) {
			for b.Loop() {
				fresh, _ := Params{}.GenerateKey(nil)
				fresh.PublicKey()
			}
		})
		b.Run("encaps", func(b *testing.B) {
			for b.Loop() {
				_, _, _ = Params{}.Encapsulate(nil, public)
			}
		})
		b.Run("decaps", func(b *testing.B) {
			for b.Loop() {
				_, _ = key.Decapsulate(ciphertext)
			}
		})
	})
}

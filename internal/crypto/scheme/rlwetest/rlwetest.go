// Package rlwetest holds the tests that the ring-LWE key exchanges share. In each
// of them, any bytes of the right length are a valid public key or ciphertext.
package rlwetest

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// A Key is a scheme's pointer to its private key, whose type is T.
type Key[T any] interface {
	*T
	PublicKey() []byte
	Decapsulate(ciphertext []byte) ([]byte, error)
}

// An Exchange is one parameter set.
type Exchange[K any] interface {
	GenerateKey(random io.Reader) (K, error)
	Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error)
}

// Facts is what the tests expect of an exchange.
type Facts struct {
	// The sizes of the messages, and how much randomness each step reads, in bytes.
	Public, Ciphertext, Shared, KeygenReads, EncapsReads int
	// ShortDigest and LongDigest start the SHA-256 of a seeded run's output, after
	// its first round and its last.
	ShortDigest, LongDigest string
}

const longRounds = 200

// Run tests the exchange on every level.
func Run[T any, K Key[T]](t *testing.T, exchange Exchange[K], facts Facts) {
	s := suite[T, K]{exchange, facts}
	testenv.EachLevel(t, func(t *testing.T) {
		t.Run("seeded run", s.seededRun)
		t.Run("system randomness", s.systemRandomness)
	})
	t.Run("wrong lengths", s.wrongLengths)
	t.Run("short randomness", s.shortRandomness)
	t.Run("zero key", s.zeroKey)
}

type suite[T any, K Key[T]] struct {
	Exchange[K]
	Facts
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// exchange runs the three steps, and checks that both sides agree.
func (s suite[T, K]) exchange(t *testing.T, random io.Reader) (key K, shared, ciphertext []byte) {
	key, err := s.GenerateKey(random)
	check(t, err)
	shared, ciphertext, err = s.Encapsulate(random, key.PublicKey())
	check(t, err)
	if len(key.PublicKey()) != s.Public || len(ciphertext) != s.Ciphertext || len(shared) != s.Shared {
		t.Fatalf("the sizes are %d, %d and %d", len(key.PublicKey()), len(ciphertext), len(shared))
	}
	other, err := key.Decapsulate(ciphertext)
	check(t, err)
	if !bytes.Equal(shared, other) {
		t.Fatal("the two sides disagree")
	}
	return key, shared, ciphertext
}

// seededRun follows each honest exchange with a public key and a ciphertext of
// arbitrary bytes, so the digest also shows that every level decodes those alike.
func (s suite[T, K]) seededRun(t *testing.T) {
	random := testenv.Random("seeded run")
	digest := sha256.New()
	arbitrary := func(round, size int) []byte {
		switch round {
		case 0:
			return bytes.Repeat([]byte{0xff}, size)
		case 1:
			return make([]byte, size)
		default:
			return random.Bytes(size)
		}
	}
	expect := func(want string) {
		if got := hex.EncodeToString(digest.Sum(nil)[:16]); got != want {
			t.Errorf("the digest is %s, want %s", got, want)
		}
	}
	for round := range longRounds {
		key, shared, ciphertext := s.exchange(t, random)
		oddShared, oddCiphertext, err := s.Encapsulate(random, arbitrary(round, s.Public))
		check(t, err)
		oddKey, err := key.Decapsulate(arbitrary(round, s.Ciphertext))
		check(t, err)
		for _, output := range [][]byte{key.PublicKey(), shared, ciphertext, oddShared, oddCiphertext, oddKey} {
			digest.Write(output)
		}
		if round == 0 {
			expect(s.ShortDigest)
			if testing.Short() {
				return
			}
		}
	}
	expect(s.LongDigest)
}

func (s suite[T, K]) systemRandomness(t *testing.T) {
	key, shared, _ := s.exchange(t, nil)
	otherKey, err := s.GenerateKey(nil)
	check(t, err)
	otherShared, _, err := s.Encapsulate(nil, key.PublicKey())
	check(t, err)
	if bytes.Equal(key.PublicKey(), otherKey.PublicKey()) || bytes.Equal(shared, otherShared) {
		t.Error("two calls gave the same result")
	}
	public := key.PublicKey()
	public[0] ^= 1
	if bytes.Equal(public, key.PublicKey()) {
		t.Error("a caller can change the key")
	}
}

func (s suite[T, K]) wrongLengths(t *testing.T) {
	key, err := s.GenerateKey(nil)
	check(t, err)
	input := make([]byte, 2*s.Ciphertext)
	for size := range len(input) + 1 {
		if testing.Short() && size > 1 && size != s.Public+1 && size != s.Ciphertext-1 {
			continue
		}
		if _, _, err := s.Encapsulate(nil, input[:size]); (err == nil) != (size == s.Public) {
			t.Errorf("a public key of %d bytes gave the error %v", size, err)
		}
		if _, err := key.Decapsulate(input[:size]); (err == nil) != (size == s.Ciphertext) {
			t.Errorf("a ciphertext of %d bytes gave the error %v", size, err)
		}
	}
}

func (s suite[T, K]) shortRandomness(t *testing.T) {
	limited := func(size int) io.Reader { return io.LimitReader(testenv.Random("short"), int64(size)) }
	ranOut := func(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }
	key, err := s.GenerateKey(limited(s.KeygenReads))
	check(t, err)
	_, _, err = s.Encapsulate(limited(s.EncapsReads), key.PublicKey())
	check(t, err)
	for _, size := range []int{0, s.KeygenReads - 1} {
		if key, err := s.GenerateKey(limited(size)); key != nil || !ranOut(err) {
			t.Errorf("keygen from %d bytes gave the error %v", size, err)
		}
	}
	for _, size := range []int{0, s.EncapsReads - 1} {
		if shared, _, err := s.Encapsulate(limited(size), key.PublicKey()); shared != nil || !ranOut(err) {
			t.Errorf("encaps from %d bytes gave the error %v", size, err)
		}
	}
}

func (s suite[T, K]) zeroKey(t *testing.T) {
	for _, key := range []K{nil, new(T)} {
		if _, err := key.Decapsulate(make([]byte, s.Ciphertext)); err == nil || key.PublicKey() != nil {
			t.Error("a key that GenerateKey did not make was accepted")
		}
	}
}

// Benchmark times the three steps on every level, with the system's randomness.
func Benchmark[T any, K Key[T]](b *testing.B, exchange Exchange[K]) {
	testenv.EachLevel(b, func(b *testing.B) {
		key, err := exchange.GenerateKey(nil)
		check(b, err)
		public := key.PublicKey()
		_, ciphertext, err := exchange.Encapsulate(nil, public)
		check(b, err)
		b.Run("keygen", func(b *testing.B) {
			for b.Loop() {
				key, _ := exchange.GenerateKey(nil)
				key.PublicKey()
			}
		})
		b.Run("encaps", func(b *testing.B) {
			for b.Loop() {
				_, _, _ = exchange.Encapsulate(nil, public)
			}
		})
		b.Run("decaps", func(b *testing.B) {
			for b.Loop() {
				_, _ = key.Decapsulate(ciphertext)
			}
		})
	})
}

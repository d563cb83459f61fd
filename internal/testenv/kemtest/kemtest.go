// Package kemtest checks what the public key-encapsulation packages all promise.
package kemtest

import (
	"bytes"
	"crypto"
	"strings"
	"sync"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv/leak"
	"github.com/keyrace/keyrace/internal/testenv/stack"
)

// A Subject is one parameter set of a package, with DK and EK as its key types.
type Subject[DK crypto.Decapsulator, EK crypto.Encapsulator] struct {
	Generate func() (DK, error)
	Parse    func(public []byte) (EK, error)
	// Zero is a private key that was never generated.
	Zero DK

	PublicSize, CiphertextSize, SharedSize int
}

// Check runs every check.
func (s Subject[DK, EK]) Check(t *testing.T) {
	dk, err := s.Generate()
	if err != nil {
		t.Fatal(err)
	}
	public := dk.Encapsulator().Bytes()
	ek, err := s.Parse(public)
	if err != nil {
		t.Fatal(err)
	}
	if len(public) != s.PublicSize || !bytes.Equal(ek.Bytes(), public) {
		t.Errorf("a public key of %d bytes does not survive parsing as %d", len(public), s.PublicSize)
	}
	for _, wrong := range wrongSizes(public) {
		if _, err := s.Parse(wrong); err == nil {
			t.Errorf("a public key of %d bytes is accepted", len(wrong))
		}
	}
	// The keys must not share memory with these.
	clear(public)
	clear(ek.Bytes())
	clear(dk.Encapsulator().Bytes())

	s.checkExchanges(t, dk, ek, dk.Encapsulator())
	s.checkCiphertexts(t, dk, ek)
	s.checkZero(t)
	leak.Check(t, dk)
	t.Run("stack", func(t *testing.T) { s.checkStack(t, dk, ek) })
}

func (s Subject[DK, EK]) checkStack(t *testing.T, dk DK, ek EK) {
	public := ek.Bytes()
	_, ciphertext := ek.Encapsulate()
	stack.Check(t, "generating", func() { _, _ = s.Generate() })
	stack.Check(t, "encoding", func() { dk.Encapsulator().Bytes() })
	stack.Check(t, "parsing", func() { _, _ = s.Parse(public) })
	stack.Check(t, "encapsulating", func() { ek.Encapsulate() })
	stack.Check(t, "decapsulating", func() { _, _ = dk.Decapsulate(ciphertext) })
}

// checkExchanges uses the keys from several goroutines at once.
func (s Subject[DK, EK]) checkExchanges(t *testing.T, dk DK, keys ...crypto.Encapsulator) {
	var group sync.WaitGroup
	secrets := make([][]byte, 2*len(keys))
	for i := range secrets {
		group.Go(func() {
			sent, ciphertext := keys[i/2].Encapsulate()
			received, err := dk.Decapsulate(ciphertext)
			if err != nil || !bytes.Equal(sent, received) || len(sent) != s.SharedSize || len(ciphertext) != s.CiphertextSize {
				t.Errorf("sent %x in %d bytes; received %x, %v", sent, len(ciphertext), received, err)
			}
			secrets[i] = sent
		})
	}
	group.Wait()
	// Each half, because a shared key may be two secrets side by side.
	half := s.SharedSize / 2
	if bytes.Equal(secrets[0][:half], secrets[1][:half]) || bytes.Equal(secrets[0][half:], secrets[1][half:]) {
		t.Errorf("the shared keys %x and %x are alike", secrets[0], secrets[1])
	}
}

func (s Subject[DK, EK]) checkCiphertexts(t *testing.T, dk DK, ek EK) {
	sent, ciphertext := ek.Encapsulate()
	for _, wrong := range wrongSizes(ciphertext) {
		if shared, err := dk.Decapsulate(wrong); err == nil || shared != nil {
			t.Errorf("a ciphertext of %d bytes is accepted", len(wrong))
		}
	}
	for _, at := range []int{1, len(ciphertext) / 2, len(ciphertext) - 1} {
		changed := bytes.Clone(ciphertext)
		changed[at] ^= 1
		received, _ := dk.Decapsulate(changed) // An error is a fine answer too.
		if bytes.Equal(received, sent) {
			t.Errorf("byte %d of a ciphertext has no effect", at)
		}
	}
}

func (s Subject[DK, EK]) checkZero(t *testing.T) {
	for _, size := range []int{0, s.CiphertextSize} {
		if _, err := s.Zero.Decapsulate(make([]byte, size)); err == nil {
			t.Errorf("a zero value decapsulates %d bytes", size)
		}
	}
	ek := s.Zero.Encapsulator()
	if ek.Bytes() != nil {
		t.Error("a zero value has an encoding")
	}
	defer func() {
		err, _ := recover().(error)
		if err == nil || !strings.Contains(err.Error(), "zero value") {
			t.Errorf("a zero value encapsulates, or panics with %v", err)
		}
	}()
	ek.Encapsulate()
}

func wrongSizes(right []byte) [][]byte {
	return [][]byte{nil, right[:1], right[:len(right)-1], append(bytes.Clone(right), 0)}
}

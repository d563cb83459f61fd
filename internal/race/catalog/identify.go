package catalog

import (
	"bytes"
	"crypto/sha3"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/mldsa"
)

// An Answer is what foreign code made from known randomness.
type Answer struct {
	// Seed is the first of the random bytes that key generation was given.
	Seed   [32]byte
	Public []byte
	// A signature scheme gives Signature. A KEM gives Decapsulate, which uses the private key.
	Signature   []byte
	Decapsulate func(ciphertext []byte) ([]byte, error)
}

// answerMessage is what is signed in an answer.
var answerMessage = []byte("a message for one known answer..")

// findings are what an answer shows of the code that gave it.
type findings struct {
	// standardKey and draftKey say how the key was derived from the seed. Neither
	// holds for code that has its own source of randomness.
	standardKey, draftKey bool
	// incompatible means that the standard rejects the key or the signature, or gets another secret.
	incompatible bool
}

// Identify settles whether code with the sizes of ML-KEM or ML-DSA is the standard
// or an earlier version, whatever it is called, and names the scheme accordingly.
// For other sizes it does not ask for an answer. The error is for code that has the
// standard's name, and is neither the standard nor a draft.
func Identify(scheme bench.Scheme, ask func(message []byte) (Answer, error)) (bench.Scheme, error) {
	i := slices.IndexFunc(registered, func(e Entry) bool { return e.examine != nil && SameSizes(scheme, e.Scheme) })
	if i < 0 {
		return scheme, nil
	}
	standard := registered[i]
	named, _ := Match(scheme)
	claimsStandard := named.Name == standard.Name
	answer, err := ask(answerMessage)
	if err != nil {
		return scheme, nil //nolint:nilerr // The race meets the same fault, and gives it to the code's rows.
	}
	found := standard.examine(answer)
	switch {
	case found.standardKey && !found.incompatible:
		scheme.Name = standard.Name
	case found.draftKey && claimsStandard:
		scheme.Name = standard.Name + draftSuffix
	case found.incompatible && claimsStandard:
		return scheme, fmt.Errorf("it is called %s, but does not give that standard's known answers", standard.Name)
	}
	return scheme, nil
}

// draftSuffix marks code that has a standard's name, and a draft's answers.
const draftSuffix = "@draft"

// isDraft also knows the mark that liboqs gives an initial public draft.
func isDraft(name string) bool {
	return strings.HasSuffix(name, draftSuffix) || strings.HasSuffix(name, "-ipd")
}

// examine relies on FIPS 203 hashing the seed with the rank k, where Kyber and
// the draft hash it alone. The public key ends with the first half of that hash.
func (s *mlkemSet[D, E, X, DK, EK, XK]) examine(a Answer) findings {
	draftHash := sha3.Sum512(a.Seed[:])
	found := findings{draftKey: bytes.HasSuffix(a.Public, draftHash[:32])}
	// The seed's second half, z, has no part in the public key.
	key := DK(new(D))
	_ = key.SetBytes(append(a.Seed[:], make([]byte, 32)...)) // Any 64 bytes are a seed.
	found.standardKey = bytes.Equal(a.Public, s.publicKey(key))
	sent, ciphertext, err := s.encapsulate(a.Public)
	var received []byte
	if err == nil {
		received, err = a.Decapsulate(ciphertext)
	}
	found.incompatible = err != nil || !bytes.Equal(sent, received)
	return found
}

// examine relies on FIPS 204 hashing the seed with the dimensions k and l, where
// Dilithium and the draft hash it alone. The public key begins as that hash does.
func (s mldsaSet) examine(a Answer) findings {
	key, err := mldsa.NewPrivateKey(s.params, a.Seed[:])
	return findings{
		standardKey:  err == nil && bytes.Equal(a.Public, key.PublicKey().Bytes()),
		draftKey:     bytes.HasPrefix(a.Public, sha3.SumSHAKE256(a.Seed[:], 32)),
		incompatible: s.verify(a.Public, answerMessage, a.Signature) != nil,
	}
}

// Failing returns the code with parties that fail their first step, so that a race
// gives its rows the error and does not time them.
func Failing(impl bench.Implementation, err error) bench.Implementation {
	if impl.KEM != nil {
		impl.KEM = func() bench.KEM { return failingParty{err: err} }
	}
	if impl.Signer != nil {
		impl.Signer = func() bench.Signer { return failingParty{err: err} }
	}
	return impl
}

type failingParty struct{ err error }

func (p failingParty) GenerateKey() ([]byte, error)               { return nil, p.err }
func (p failingParty) Encapsulate([]byte) ([]byte, []byte, error) { return nil, nil, p.err }
func (p failingParty) Decapsulate([]byte) ([]byte, error)         { return nil, p.err }
func (p failingParty) Sign([]byte) ([]byte, error)                { return nil, p.err }
func (p failingParty) Verify(_, _, _ []byte) error                { return p.err }

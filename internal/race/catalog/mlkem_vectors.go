package catalog

import (
	"fmt"
	"io"
	"slices"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/race/vectors"
	"github.com/keyrace/keyrace/mlkem"
)

// An mlkemKey is a private key as an [Exchange] has it.
type mlkemKey struct {
	public, private []byte
	decapsulate     func(ciphertext []byte) ([]byte, error)
}

func (k mlkemKey) PublicKey() []byte { return k.public }

func (k mlkemKey) expanded() []byte { return k.private }

func (k mlkemKey) Decapsulate(ciphertext []byte) ([]byte, error) { return k.decapsulate(ciphertext) }

// GenerateKey reads FIPS 203's seeds d and z from random.
func (s *mlkemSet[D, E, X, DK, EK, XK]) GenerateKey(random io.Reader) (mlkemKey, error) {
	seed, dk := make([]byte, mlkem.SeedSize), DK(new(D))
	if err := entropy.Read(random, seed); err != nil {
		return mlkemKey{}, err
	}
	if err := dk.SetBytes(seed); err != nil {
		return mlkemKey{}, err
	}
	return mlkemKey{s.publicKey(dk), dk.ExpandedBytes(), dk.Decapsulate}, nil
}

// Encapsulate reads FIPS 203's message m from random.
func (s *mlkemSet[D, E, X, DK, EK, XK]) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	m := make([]byte, 32)
	if err := entropy.Read(random, m); err != nil {
		return nil, nil, err
	}
	return s.encapsulateFrom(public, m)
}

func (s *mlkemSet[D, E, X, DK, EK, XK]) encapsulateFrom(public, m []byte) (shared, ciphertext []byte, err error) {
	ek := EK(new(E))
	if err := ek.SetBytes(public); err != nil {
		return nil, nil, err
	}
	return s.encapsulateWith(ek, m)
}

func (s *mlkemSet[D, E, X, DK, EK, XK]) checkSeeded(c *vectors.Case) { checkExchange(c, s) }

func (s *mlkemSet[D, E, X, DK, EK, XK]) checkACVP(c *vectors.Case) {
	function := c.Text("mode")
	if function == "encapDecap" {
		function = c.Text("function")
	}
	switch function {
	case "keyGen":
		dk, err := s.keyFromSeeds(c)
		if c.Failed(err) {
			return
		}
		c.Expect("ek", s.publicKey(dk))
		c.Expect("dk", dk.ExpandedBytes())
	case "encapsulation":
		shared, ciphertext, err := s.encapsulateFrom(c.Bytes("ek"), c.Bytes("m"))
		if c.Failed(err) {
			return
		}
		c.Expect("c", ciphertext)
		c.Expect("k", shared)
	case "decapsulation":
		shared, err := s.decapsulateCase(c)
		if c.Failed(err) {
			return
		}
		c.Expect("k", shared)
	case "encapsulationKeyCheck":
		c.ExpectBool("testPassed", EK(new(E)).SetBytes(c.Bytes("ek")) == nil)
	case "decapsulationKeyCheck":
		c.ExpectBool("testPassed", XK(new(X)).SetBytes(c.Bytes("dk")) == nil)
	default:
		c.Skip(fmt.Sprintf("ML-KEM has no function %q", function))
	}
}

func (s *mlkemSet[D, E, X, DK, EK, XK]) keyFromSeeds(c *vectors.Case) (DK, error) {
	dk := DK(new(D))
	return dk, dk.SetBytes(slices.Concat(c.Bytes("d"), c.Bytes("z")))
}

func (s *mlkemSet[D, E, X, DK, EK, XK]) decapsulateCase(c *vectors.Case) ([]byte, error) {
	if !c.KeyIsSeed() {
		return s.decapsulateStored(c.Bytes("dk"), c.Bytes("c"))
	}
	dk, err := s.keyFromSeeds(c)
	if err != nil {
		return nil, err
	}
	return dk.Decapsulate(c.Bytes("c"))
}

// checkKnownAnswer takes the randomness of a .rsp case from its fields d, z and
// msg, or else from NIST's generator.
func (s *mlkemSet[D, E, X, DK, EK, XK]) checkKnownAnswer(c *vectors.Case) {
	if !c.Has("d") {
		knownAnswers(s, mlkemKey.expanded)(c)
		return
	}
	dk, err := s.keyFromSeeds(c)
	if c.Failed(err) {
		return
	}
	c.Expect("pk", s.publicKey(dk))
	c.Expect("sk", dk.ExpandedBytes())
	shared, ciphertext, err := s.encapsulateFrom(s.publicKey(dk), c.Bytes("msg"))
	if c.Failed(err) {
		return
	}
	c.Expect("ct", ciphertext)
	c.Expect("ss", shared)
	expectSecret(c, "ss", dk.Decapsulate, c.Bytes("ct"))
	if !c.Has("ct_n") {
		return
	}
	// This ciphertext is invalid, and tests the implicit rejection.
	expectSecret(c, "ss_n", dk.Decapsulate, c.Bytes("ct_n"))
}

package catalog

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ibe"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

// The ops of identity-based encryption, besides encrypt and decrypt.
const (
	OpSetup   = "setup"
	OpExtract = "extract"
	OpPairing = "pairing"
)

const (
	// VariantPrecomputed has tables for the generator, and for the pairing's
	// fixed argument.
	VariantPrecomputed = "precomputed"
	// VariantKnownRecipient also has the recipient's pairing, and a table of its powers.
	VariantKnownRecipient = "known-recipient"
)

const ibeMessageBytes = 32

func init() {
	register(Entry{
		Scheme: bench.Scheme{
			Name: "bf-ibe-512", Kind: bench.KindEncryption, Family: "ibe", Status: bench.StatusWeak,
			PublicBytes: ibe.PointSize, PrivateBytes: ibe.PointSize, CiphertextBytes: ibe.Overhead + ibeMessageBytes,
			ClassicalBits: 80,
			Source:        "RFC 5091, with SHA-1 and a 512-bit field; the ciphertext is of 32 bytes; bits: RFC 5091",
			Note:          "Ops start from keys already parsed. Extraction has nothing to precompute, so its variants run the same code.",
		},
		Code: []bench.Implementation{
			ibeVariant("").code(), ibeVariant(VariantPrecomputed).code(), ibeVariant(VariantKnownRecipient).code(),
		},
		Checks: Checks{vectors.Keyrace: checkIBE},
	})
	partChecks["tate-ss512"] = Checks{vectors.Keyrace: checkPairing}
}

type ibeVariant string

func (v ibeVariant) code() bench.Implementation {
	op := func(name string, prepare func(*ibeSession) func() error) bench.Op {
		return pooledOp(name, func() (func() error, error) {
			s, err := v.newSession()
			if err != nil {
				return nil, err
			}
			return prepare(s), nil
		})
	}
	encrypt := op(bench.OpEncrypt, (*ibeSession).encryptOp)
	ops := []bench.Op{encrypt}
	if v != VariantKnownRecipient {
		ops = []bench.Op{
			op(OpSetup, (*ibeSession).setupOp), op(OpExtract, (*ibeSession).extractOp), encrypt,
			op(bench.OpDecrypt, (*ibeSession).decryptOp), op(OpPairing, (*ibeSession).pairingOp),
		}
	}
	return bench.Implementation{Variant: string(v), ISA: FieldISA(), MessageBytes: ibeMessageBytes, Ops: ops}
}

// An ibeSession is one run of the scheme, in one variant.
type ibeSession struct {
	precomputed                   bool
	master                        *ibe.MasterKey
	public                        *ibe.PublicKey
	private                       *ibe.PrivateKey
	encrypt                       func(random io.Reader, message []byte) ([]byte, error)
	identity, message, ciphertext []byte
}

// run sets up, extracts and encrypts, and checks that the message comes back.
func (v ibeVariant) run(setupRandom, encryptRandom io.Reader, identity, message []byte) (s *ibeSession, err error) {
	s = &ibeSession{precomputed: v != "", identity: identity, message: message}
	s.master, err = ibe.Setup(setupRandom, s.precomputed)
	if err != nil {
		return nil, err
	}
	s.public, s.private = s.master.PublicKey(), s.master.Extract(identity)
	if s.precomputed {
		s.public, s.private = s.public.Precompute(), s.private.Precompute()
	}
	s.encrypt = func(random io.Reader, message []byte) ([]byte, error) {
		return s.public.Encrypt(random, identity, message)
	}
	if v == VariantKnownRecipient {
		s.encrypt = s.public.Recipient(identity).Encrypt
	}
	s.ciphertext, err = s.encrypt(encryptRandom, message)
	if err != nil {
		return nil, err
	}
	decrypt := s.decryptOp()
	return s, decrypt()
}

func (v ibeVariant) newSession() (*ibeSession, error) {
	return v.run(nil, nil, fmt.Append(nil, rand.Text(), "@example.com"), bytes.Repeat([]byte{0x5a}, ibeMessageBytes))
}

func (s *ibeSession) setupOp() func() error {
	return func() error {
		master, err := ibe.Setup(nil, s.precomputed)
		if err != nil {
			return err
		}
		master.PublicKey().Bytes() // Like key generation, setup ends with the public key's bytes.
		return nil
	}
}

func (s *ibeSession) extractOp() func() error {
	return expecting(s.private.Bytes(), func() ([]byte, error) { return s.master.Extract(s.identity).Bytes(), nil })
}

func (s *ibeSession) encryptOp() func() error {
	return func() error {
		_, err := s.encrypt(nil, s.message)
		return err
	}
}

func (s *ibeSession) decryptOp() func() error {
	return expecting(s.message, func() ([]byte, error) { return s.private.Decrypt(s.ciphertext) })
}

// pairingOp checks each result against the pairing with its arguments swapped.
func (s *ibeSession) pairingOp() func() error {
	a, b := &s.public.Point, &s.private.Point
	return expecting(b.Pair(a), func() ([]byte, error) { return a.Pair(b), nil })
}

func checkIBE(c *vectors.Case) {
	for _, v := range []ibeVariant{"", VariantPrecomputed, VariantKnownRecipient} {
		s, err := v.run(c.Stream("keygen_seed"), c.Stream("encaps_seed"), c.Bytes("identity"), c.Bytes("message"))
		if c.Failed(err) {
			return
		}
		c.Expect("master", s.master.Bytes())
		c.Expect("public", s.public.Bytes())
		c.Expect("private", s.private.Bytes())
		c.Expect("ciphertext", s.ciphertext)
	}
}

func checkPairing(c *vectors.Case) {
	a, errA := ibe.NewPoint(c.Bytes("a"))
	b, errB := ibe.NewPoint(c.Bytes("b"))
	if c.Failed(errA) || c.Failed(errB) {
		return
	}
	ka, err := a.Mul(c.Bytes("k"))
	if c.Failed(err) {
		return
	}
	c.Expect("ka", ka.Bytes())
	c.Expect("pairing", a.Pair(b))
	c.Expect("pairing", a.Precompute().Pair(b))
	c.Expect("pairing_k", ka.Pair(b))
	c.Expect("pairing_k", ka.Precompute().Pair(b))
}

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
	op := func(name string, prepare func(*ibeTranscript) func() error) bench.Op {
		return pooledOp(name, func() (func() error, error) {
			t, err := v.newTranscript()
			if err != nil {
				return nil, err
			}
			return prepare(t), nil
		})
	}
	encrypt := op(bench.OpEncrypt, (*ibeTranscript).encryptOp)
	ops := []bench.Op{encrypt}
	if v != VariantKnownRecipient {
		ops = []bench.Op{
			op(OpSetup, (*ibeTranscript).setupOp), op(OpExtract, (*ibeTranscript).extractOp), encrypt,
			op(bench.OpDecrypt, (*ibeTranscript).decryptOp), op(OpPairing, (*ibeTranscript).pairingOp),
		}
	}
	return bench.Implementation{Variant: string(v), ISA: FieldISA(), MessageBytes: ibeMessageBytes, Ops: ops}
}

// An ibeTranscript is one run of the scheme, in one variant.
type ibeTranscript struct {
	precomputed                   bool
	master                        *ibe.MasterKey
	public                        *ibe.PublicKey
	private                       *ibe.PrivateKey
	encrypt                       func(random io.Reader, message []byte) ([]byte, error)
	identity, message, ciphertext []byte
}

// run sets up, extracts and encrypts, and checks that the message comes back.
func (v ibeVariant) run(setupRandom, encryptRandom io.Reader, identity, message []byte) (t *ibeTranscript, err error) {
	t = &ibeTranscript{precomputed: v != "", identity: identity, message: message}
	if t.master, err = ibe.Setup(setupRandom, t.precomputed); err != nil {
		return nil, err
	}
	t.public, t.private = t.master.PublicKey(), t.master.Extract(identity)
	if t.precomputed {
		t.public, t.private = t.public.Precompute(), t.private.Precompute()
	}
	t.encrypt = func(random io.Reader, message []byte) ([]byte, error) {
		return t.public.Encrypt(random, identity, message)
	}
	if v == VariantKnownRecipient {
		t.encrypt = t.public.Recipient(identity).Encrypt
	}
	if t.ciphertext, err = t.encrypt(encryptRandom, message); err != nil {
		return nil, err
	}
	return t, t.decryptOp()()
}

func (v ibeVariant) newTranscript() (*ibeTranscript, error) {
	return v.run(nil, nil, fmt.Append(nil, rand.Text(), "@example.com"), bytes.Repeat([]byte{0x5a}, ibeMessageBytes))
}

func (t *ibeTranscript) setupOp() func() error {
	return func() error {
		master, err := ibe.Setup(nil, t.precomputed)
		if err == nil {
			master.PublicKey().Bytes()
		}
		return err
	}
}

func (t *ibeTranscript) extractOp() func() error {
	return expecting(t.private.Bytes(), func() ([]byte, error) { return t.master.Extract(t.identity).Bytes(), nil })
}

func (t *ibeTranscript) encryptOp() func() error {
	return func() error {
		_, err := t.encrypt(nil, t.message)
		return err
	}
}

func (t *ibeTranscript) decryptOp() func() error {
	return expecting(t.message, func() ([]byte, error) { return t.private.Decrypt(t.ciphertext) })
}

// pairingOp checks each result against the pairing with its arguments swapped.
func (t *ibeTranscript) pairingOp() func() error {
	a, b := &t.public.Point, &t.private.Point
	return expecting(b.Pair(a), func() ([]byte, error) { return a.Pair(b), nil })
}

func checkIBE(c *vectors.Case) {
	for _, v := range []ibeVariant{"", VariantPrecomputed, VariantKnownRecipient} {
		t, err := v.run(c.Stream("keygen_seed"), c.Stream("encaps_seed"), c.Bytes("identity"), c.Bytes("message"))
		if c.Failed(err) {
			return
		}
		c.Expect("master", t.master.Bytes())
		c.Expect("public", t.public.Bytes())
		c.Expect("private", t.private.Bytes())
		c.Expect("ciphertext", t.ciphertext)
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

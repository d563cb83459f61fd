package catalog

import (
	"crypto"
	_ "crypto/sha256" // for crypto.Hash.New
	"crypto/sha3"
	_ "crypto/sha512" // likewise
	"fmt"
	"slices"

	body "github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
	"github.com/keyrace/keyrace/internal/race/vectors"
	"github.com/keyrace/keyrace/mldsa"
)

func (s mldsaSet) checkACVP(c *vectors.Case) {
	switch mode := c.Text("mode"); mode {
	case "keyGen":
		sk, err := mldsa.NewPrivateKey(s.params, c.Bytes("seed"))
		if c.Failed(err) {
			return
		}
		c.Expect("pk", sk.PublicKey().Bytes())
		c.Expect("sk", sk.ExpandedBytes())
	case "sigGen":
		signature, err := s.signCase(c)
		if c.Failed(err) {
			return
		}
		c.Expect("signature", signature)
	case "sigVer":
		pk, err := mldsa.NewPublicKey(s.params, c.Bytes("pk"))
		if err != nil {
			c.ExpectBool("testPassed", false)
			return
		}
		m, signature := readMLDSAMessage(c, pk), c.Bytes("signature")
		for range 2 { // A key's first verification takes another path than its later ones.
			c.ExpectBool("testPassed", m.verifies(pk, signature))
		}
	default:
		c.Skip(fmt.Sprintf("ML-DSA has no mode %q", mode))
	}
}

func (s mldsaSet) expandSeed(seed []byte) (*mldsa.ExpandedPrivateKey, error) {
	sk, err := mldsa.NewPrivateKey(s.params, seed)
	if err != nil {
		return nil, err
	}
	return mldsa.NewExpandedPrivateKey(s.params, sk.ExpandedBytes())
}

func (s mldsaSet) privateKeyOf(c *vectors.Case) (*mldsa.ExpandedPrivateKey, error) {
	if c.KeyIsSeed() {
		return s.expandSeed(c.Bytes("seed"))
	}
	return mldsa.NewExpandedPrivateKey(s.params, c.Bytes("sk"))
}

func (s mldsaSet) signCase(c *vectors.Case) ([]byte, error) {
	sk, err := s.privateKeyOf(c)
	if err != nil {
		return nil, err
	}
	m := readMLDSAMessage(c, sk.PublicKey())
	if c.Bool("deterministic") {
		return m.signDeterministic(sk)
	}
	return s.signHedged(sk, m, c.SizedBytes("rnd", body.RandomSize))
}

// signHedged goes below the public API, which takes no randomness from its caller.
func (s mldsaSet) signHedged(sk *mldsa.ExpandedPrivateKey, m mldsaMessage, random []byte) ([]byte, error) {
	key, err := s.body.ParseExpanded(sk.Bytes())
	if err != nil {
		return nil, err
	}
	message := body.Mu(m.bytes)
	if m.isPure {
		message = body.Text(m.bytes, m.options.Context)
	}
	return key.Sign(message, (*[body.RandomSize]byte)(random))
}

// An mldsaMessage is a text with its context if it is pure, and otherwise μ. Pure
// ML-DSA is left to the package. The other interfaces differ only in how they come
// to μ, which is computed here.
type mldsaMessage struct {
	isPure  bool
	bytes   []byte
	options mldsa.Options
}

func pureMessage(text, context []byte) mldsaMessage {
	return mldsaMessage{true, text, mldsa.Options{Context: string(context)}}
}

// internalMessage is what ML-DSA.Sign_internal signs (FIPS 204, Algorithm 7).
func internalMessage(pk *mldsa.PublicKey, formatted []byte) mldsaMessage {
	return mldsaMessage{bytes: sha3.SumSHAKE256(append(sha3.SumSHAKE256(pk.Bytes(), 64), formatted...), mldsa.MuSize)}
}

// hashedMessage is what HashML-DSA signs (FIPS 204, Algorithm 4), given an index into preHashes.
func hashedMessage(pk *mldsa.PublicKey, text, context []byte, hash int) mldsaMessage {
	oid := []byte{0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, byte(hash + 1)}
	return internalMessage(pk, slices.Concat([]byte{1, byte(len(context))}, context, oid, preHashes[hash].sum(text)))
}

func (m mldsaMessage) signDeterministic(sk *mldsa.ExpandedPrivateKey) ([]byte, error) {
	if m.isPure {
		return sk.SignDeterministic(m.bytes, &m.options)
	}
	return sk.SignMuDeterministic(m.bytes)
}

func (m mldsaMessage) verifies(pk *mldsa.PublicKey, signature []byte) bool {
	if m.isPure {
		return mldsa.Verify(pk, m.bytes, signature, &m.options) == nil
	}
	return pk.VerifyMu(m.bytes, signature) == nil
}

func readMLDSAMessage(c *vectors.Case, pk *mldsa.PublicKey) mldsaMessage {
	if c.Has("externalMu") && c.Bool("externalMu") {
		return mldsaMessage{bytes: c.Bytes("mu")}
	}
	text := c.Bytes("message")
	if c.Text("signatureInterface") != "external" {
		return internalMessage(pk, text)
	}
	context := c.Bytes("context")
	if c.Text("preHash") == "pure" {
		return pureMessage(text, context)
	}
	name := c.Text("hashAlg")
	for i, h := range preHashes {
		if h.name == name {
			return hashedMessage(pk, text, context, i)
		}
	}
	c.Skip(fmt.Sprintf("keyrace does not know the pre-hash %q", name))
	return mldsaMessage{}
}

// preHashes has ACVP's names in the order of their object identifiers, from
// 2.16.840.1.101.3.4.2.1 on.
var preHashes = []struct {
	name string
	sum  func([]byte) []byte
}{
	{"SHA2-256", sumWith(crypto.SHA256)}, {"SHA2-384", sumWith(crypto.SHA384)},
	{"SHA2-512", sumWith(crypto.SHA512)}, {"SHA2-224", sumWith(crypto.SHA224)},
	{"SHA2-512/224", sumWith(crypto.SHA512_224)}, {"SHA2-512/256", sumWith(crypto.SHA512_256)},
	{"SHA3-224", sumWith(crypto.SHA3_224)}, {"SHA3-256", sumWith(crypto.SHA3_256)},
	{"SHA3-384", sumWith(crypto.SHA3_384)}, {"SHA3-512", sumWith(crypto.SHA3_512)},
	{"SHAKE-128", func(message []byte) []byte { return sha3.SumSHAKE128(message, 32) }},
	{"SHAKE-256", func(message []byte) []byte { return sha3.SumSHAKE256(message, 64) }},
}

func sumWith(function crypto.Hash) func([]byte) []byte {
	return func(message []byte) []byte {
		h := function.New()
		h.Write(message)
		return h.Sum(nil)
	}
}

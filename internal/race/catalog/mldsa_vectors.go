package catalog

import (
	"crypto"
	"crypto/sha3"
	"fmt"

	"github.com/keyrace/keyrace/internal/crypto/prehash"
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
	message, err := m.forBody()
	if err != nil {
		return nil, err
	}
	return key.Sign(message, (*[body.RandomSize]byte)(random))
}

// An mldsaMessage is what one of FIPS 204's interfaces signs. The internal one is
// not in the package, so its μ is computed here.
type mldsaMessage struct {
	isPure  bool
	hash    crypto.Hash // of HashML-DSA, or 0
	bytes   []byte      // a text if it is pure, a digest if there is a hash, and otherwise μ
	options mldsa.Options
}

func pureMessage(text, context []byte) mldsaMessage {
	return mldsaMessage{isPure: true, bytes: text, options: mldsa.Options{Context: string(context)}}
}

// internalMessage is what ML-DSA.Sign_internal signs (FIPS 204, Algorithm 7).
func internalMessage(pk *mldsa.PublicKey, formatted []byte) mldsaMessage {
	return mldsaMessage{bytes: sha3.SumSHAKE256(append(sha3.SumSHAKE256(pk.Bytes(), 64), formatted...), mldsa.MuSize)}
}

// hashedMessage is what HashML-DSA signs (FIPS 204, Algorithm 4).
func hashedMessage(text, context []byte, hash crypto.Hash) mldsaMessage {
	return mldsaMessage{hash: hash, bytes: preHashDigest(hash, text), options: mldsa.Options{Context: string(context)}}
}

func (m mldsaMessage) forBody() (body.Message, error) {
	switch {
	case m.isPure:
		return body.Text(m.bytes, m.options.Context), nil
	case m.hash != 0:
		encoded, err := prehash.Encode(m.hash, m.bytes)
		return body.PreHashed(encoded, m.options.Context), err
	}
	return body.Mu(m.bytes), nil
}

func (m mldsaMessage) signDeterministic(sk *mldsa.ExpandedPrivateKey) ([]byte, error) {
	switch {
	case m.isPure:
		return sk.SignDeterministic(m.bytes, &m.options)
	case m.hash != 0:
		return sk.SignPreHashedDeterministic(m.hash, m.bytes, &m.options)
	}
	return sk.SignMuDeterministic(m.bytes)
}

func (m mldsaMessage) verifies(pk *mldsa.PublicKey, signature []byte) bool {
	switch {
	case m.isPure:
		return mldsa.Verify(pk, m.bytes, signature, &m.options) == nil
	case m.hash != 0:
		return pk.VerifyPreHashed(m.hash, m.bytes, signature, &m.options) == nil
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
	hash, ok := readPreHash(c)
	if !ok {
		return mldsaMessage{}
	}
	return hashedMessage(text, context, hash)
}

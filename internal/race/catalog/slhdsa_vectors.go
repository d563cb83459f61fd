package catalog

import (
	"fmt"
	"slices"

	body "github.com/keyrace/keyrace/internal/crypto/scheme/slhdsa"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

// checkACVP goes below the public API, which takes no randomness from its caller and has
// no internal interface.
func (s slhdsaSet) checkACVP(c *vectors.Case) {
	switch mode := c.Text("mode"); mode {
	case "keyGen":
		s.checkKeyGen(c)
	case "sigGen":
		s.checkSigGen(c)
	case "sigVer":
		s.checkSigVer(c)
	default:
		c.Skip(fmt.Sprintf("SLH-DSA has no mode %q", mode))
	}
}

func (s slhdsaSet) checkKeyGen(c *vectors.Case) {
	n := s.body.N()
	sk, err := s.body.Derive(slices.Concat(c.SizedBytes("skSeed", n), c.SizedBytes("skPrf", n), c.SizedBytes("pkSeed", n)))
	if c.Failed(err) {
		return
	}
	c.Expect("pk", sk.PublicKey().Bytes())
	c.Expect("sk", sk.Bytes())
}

func (s slhdsaSet) checkSigGen(c *vectors.Case) {
	m, err := readSLHDSAMessage(c)
	var hedge []byte
	if !c.Bool("deterministic") {
		hedge = c.SizedBytes("additionalRandomness", s.body.N())
	}
	if c.Failed(err) {
		return
	}
	sk, err := s.body.ParsePrivateKey(c.Bytes("sk"))
	if c.Failed(err) {
		return
	}
	signature, err := sk.Sign(m, hedge)
	if c.Failed(err) {
		return
	}
	c.Expect("signature", signature)
}

func (s slhdsaSet) checkSigVer(c *vectors.Case) {
	m, messageErr := readSLHDSAMessage(c)
	pk, keyErr := s.body.ParsePublicKey(c.Bytes("pk"))
	signature := c.Bytes("signature")
	c.ExpectBool("testPassed", messageErr == nil && keyErr == nil && pk.Verify(m, signature) == nil)
}

// readSLHDSAMessage returns what a case signs. Files from before 2025 name no interface,
// and test the internal one.
func readSLHDSAMessage(c *vectors.Case) (body.Message, error) {
	text := c.Bytes("message")
	if !c.Has("signatureInterface") || c.Text("signatureInterface") != "external" {
		return body.Internal(text), nil
	}
	context := string(c.Bytes("context"))
	if c.Text("preHash") == "pure" {
		return body.Text(text, context)
	}
	hash, ok := readPreHash(c)
	if !ok {
		return body.Message{}, c.Err()
	}
	return body.Digest(hash, preHashDigest(hash, text), context)
}

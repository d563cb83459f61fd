package catalog

import (
	"bytes"
	"errors"
	"slices"

	"github.com/keyrace/keyrace/internal/crypto/prehash"
	body "github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
	"github.com/keyrace/keyrace/internal/race/vectors"
	"github.com/keyrace/keyrace/mldsa"
)

// checkKnownAnswer checks a .rsp case, whose sm is a signature and then msg.
func (s mldsaSet) checkKnownAnswer(c *vectors.Case) {
	seed, random := mldsaRandomness(c)
	sk, err := s.expandSeed(seed)
	if c.Failed(err) {
		return
	}
	c.Expect("pk", sk.PublicKey().Bytes())
	c.Expect("sk", sk.Bytes())

	text, signed := c.Bytes("msg"), c.Bytes("sm")
	want := signed[:min(len(signed), s.params.SignatureSize())]
	m, err := signedMessage(c, sk.PublicKey(), text, want)
	if c.Failed(err) {
		return
	}
	signature, err := m.signDeterministic(sk)
	// A file made with NIST's generator does not say whether signing drew from it.
	if random != nil && (c.Has("rng") || !bytes.Equal(signature, want)) {
		signature, err = s.signHedged(sk, m, random)
	}
	if !c.Failed(err) {
		c.Expect("sm", slices.Concat(signature, text))
	}
}

// mldsaRandomness returns the key's seed, and the randomness of a hedged signature
// if there may be one. They are the fields xi and rng, or else come from NIST's generator.
func mldsaRandomness(c *vectors.Case) (seed, random []byte) {
	const seedSize = 32
	if c.Has("xi") {
		if c.Has("rng") {
			random = c.SizedBytes("rng", body.RandomSize)
		}
		return c.SizedBytes("xi", seedSize), random
	}
	generator := vectors.NewGenerator(c.Seed())
	seed, random = make([]byte, seedSize), make([]byte, body.RandomSize)
	_, _ = generator.Read(seed) // It never fails.
	_, _ = generator.Read(random)
	return seed, random
}

// signedMessage finds the interface of FIPS 204 under which a signature is valid,
// as the files for all of them have the same fields.
func signedMessage(c *vectors.Case, pk *mldsa.PublicKey, text, signature []byte) (mldsaMessage, error) {
	var context []byte
	if c.Has("ctx") {
		context = c.Bytes("ctx")
	}
	messages := []mldsaMessage{pureMessage(text, context)}
	if len(context) == 0 {
		messages = append(messages, internalMessage(pk, text))
	}
	for _, f := range prehash.Functions {
		messages = append(messages, hashedMessage(text, context, f.Hash))
	}
	for _, m := range messages {
		if m.verifies(pk, signature) {
			return m, nil
		}
	}
	return mldsaMessage{}, errors.New(`field "sm" has no valid signature of "msg", whether pure, pre-hashed or internal`)
}

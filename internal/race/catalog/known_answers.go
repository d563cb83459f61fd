package catalog

import "github.com/keyrace/keyrace/internal/race/vectors"

// knownAnswers returns the check of NIST's .rsp files for a KEM, which must read
// its randomness in the same portions as its submission does. privateKey encodes
// a key as the submission does.
func knownAnswers[K ExchangeKey](exchange Exchange[K], privateKey func(K) []byte) func(*vectors.Case) {
	return func(c *vectors.Case) {
		random := vectors.NewGenerator(c.Seed())
		key, err := exchange.GenerateKey(random)
		if c.Failed(err) {
			return
		}
		c.Expect("pk", key.PublicKey())
		c.Expect("sk", privateKey(key))
		shared, ciphertext, err := exchange.Encapsulate(random, key.PublicKey())
		if c.Failed(err) {
			return
		}
		c.Expect("ct", ciphertext)
		c.Expect("ss", shared)
		expectSecret(c, "ss", key.Decapsulate, ciphertext)
	}
}

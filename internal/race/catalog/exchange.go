package catalog

import (
	"io"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/party"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

// An Exchange is a key exchange as the packages under internal/crypto/scheme shape it.
// A nil source of randomness means the operating system's.
type Exchange[K ExchangeKey] interface {
	GenerateKey(random io.Reader) (K, error)
	Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error)
}

// An ExchangeKey is the private key of an [Exchange].
type ExchangeKey interface {
	PublicKey() []byte
	Decapsulate(ciphertext []byte) (shared []byte, err error)
}

// KEM returns the parties of a key exchange, on the operating system's randomness.
func KEM[K ExchangeKey](exchange Exchange[K]) func() bench.KEM {
	return party.KEM[K]{
		GenerateKey: keyPairs(exchange.GenerateKey),
		Encapsulate: func(public []byte) ([]byte, []byte, error) { return exchange.Encapsulate(nil, public) },
		Decapsulate: K.Decapsulate,
	}.New
}

// keyPairs makes a party's key pairs, on the operating system's randomness.
func keyPairs[K interface{ PublicKey() []byte }](generate func(io.Reader) (K, error)) func() (K, []byte, error) {
	return func() (key K, public []byte, err error) {
		key, err = generate(nil)
		if err != nil {
			return key, nil, err
		}
		return key, key.PublicKey(), nil
	}
}

// exchangeEntry returns the entry of a key exchange with one variant, whose vector
// files have the usual fields.
func exchangeEntry[K ExchangeKey](scheme bench.Scheme, exchange Exchange[K]) Entry {
	return Entry{
		Scheme: scheme,
		Code:   []bench.Implementation{{KEM: KEM(exchange)}},
		Checks: Checks{vectors.Keyrace: func(c *vectors.Case) { checkExchange(c, exchange) }},
	}
}

// checkExchange checks the usual fields of a case, and returns its key for a
// scheme that has more. The key is valid only if the case has no fault.
func checkExchange[K ExchangeKey](c *vectors.Case, exchange Exchange[K]) K {
	key, err := exchange.GenerateKey(c.Stream("keygen_seed"))
	if c.Failed(err) {
		return key
	}
	c.Expect("public", key.PublicKey())
	shared, ciphertext, err := exchange.Encapsulate(c.Stream("encaps_seed"), key.PublicKey())
	if c.Failed(err) {
		return key
	}
	c.Expect("ciphertext", ciphertext)
	c.Expect("shared", shared)
	expectSecret(c, "shared", key.Decapsulate, ciphertext)
	return key
}

// expectSecret checks that a ciphertext decapsulates to the secret in a field.
func expectSecret(c *vectors.Case, field string, decapsulate func([]byte) ([]byte, error), ciphertext []byte) {
	shared, err := decapsulate(ciphertext)
	if c.Failed(err) {
		return
	}
	c.Expect(field, shared)
}

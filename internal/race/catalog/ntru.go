package catalog

import (
	"bytes"
	"errors"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ntru"
	"github.com/keyrace/keyrace/internal/race/party"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

func init() {
	for _, params := range ntru.Sets {
		encrypter := party.Encrypter[*ntru.PrivateKey]{
			GenerateKey: keyPairs(params.GenerateKey),
			Encrypt:     func(public, message []byte) ([]byte, error) { return params.Encrypt(nil, public, message) },
			Decrypt:     (*ntru.PrivateKey).Decrypt,
		}
		register(Entry{
			Scheme: bench.Scheme{
				Name: "ntru-" + params.Name, Kind: bench.KindKEM, Family: "ntru", Status: bench.StatusSuperseded,
				PublicBytes: bench.Count(params.PublicKeySize()), PrivateBytes: bench.Count(params.PrivateKeySize()),
				CiphertextBytes: bench.Count(params.CiphertextSize()), SharedBytes: ntru.SharedSize,
				ClassicalBits: bench.Count(params.Bits),
				Source:        "NTRUEncrypt (SVES) as in libntru 0.5, github.com/tbuktu/libntru; bits: as libntru claims",
				Note:          "Not constant-time: the sparse product follows secret positions, as the original's does. Decryption needs the public key too.",
			},
			Code:   []bench.Implementation{{KEM: KEM(params), Encrypter: encrypter.New}},
			Checks: Checks{vectors.Keyrace: func(c *vectors.Case) { checkNTRU(c, params) }},
		})
	}
}

func checkNTRU(c *vectors.Case, params *ntru.Params) {
	key, err := params.GenerateKey(c.Stream("keygen_seed"))
	if c.Failed(err) {
		return
	}
	c.Expect("public", key.PublicKey())
	c.Expect("private", key.Bytes())
	ciphertext, err := params.Encrypt(c.Stream("encaps_seed"), key.PublicKey(), c.Bytes("message"))
	if c.Failed(err) {
		return
	}
	c.Expect("ciphertext", ciphertext)
	// The salt that was accepted must give the same by itself.
	if c.Has("salt") {
		ciphertext, err = key.Public().Encrypt(bytes.NewReader(c.Bytes("salt")), c.Bytes("message"))
		if err != nil {
			c.Failed(errors.New(`field "salt" is too short, or one that encryption refuses`))
			return
		}
		c.Expect("ciphertext", ciphertext)
	}
	key, err = params.ParsePrivateKey(c.Bytes("private"), c.Bytes("public"))
	if c.Failed(err) {
		return
	}
	message, err := key.Decrypt(ciphertext)
	if c.Failed(err) {
		return
	}
	c.Expect("message", message)
}

package slhdsa

import (
	"crypto"
	"fmt"

	"github.com/keyrace/keyrace/internal/crypto/prehash"
	"github.com/keyrace/keyrace/internal/crypto/scheme/slhdsa"
)

// These name two pre-hashes that package crypto has no names for. They are only for
// SignPreHashed and VerifyPreHashed: the methods of [crypto.Hash] do not know them.
const (
	SHAKE128 = prehash.SHAKE128 // with 32 bytes of output
	SHAKE256 = prehash.SHAKE256 // with 64 bytes of output
)

// preHashNames spells hashes as the names of object identifiers do.
var preHashNames = map[crypto.Hash]string{
	crypto.SHA256: "SHA256", crypto.SHA512: "SHA512", SHAKE128: "SHAKE128", SHAKE256: "SHAKE256",
}

// PreHashOnly returns the same set, for keys that sign and verify nothing but digests of
// one hash: SHA-256 for SHA2-128, SHA-512 for the other SHA-2 sets, [SHAKE128] for
// SHAKE-128, and [SHAKE256] for the other SHAKE sets. Key files mark such keys as
// HashSLH-DSA. Their bytes are those of any other key.
func (params Parameters) PreHashOnly() Parameters {
	if params.set != nil {
		params.only = params.set.PreHash()
	}
	return params
}

// PreHash returns the hash that [Parameters.PreHashOnly] has tied the set to, or 0.
func (params Parameters) PreHash() crypto.Hash { return params.only }

// SignPreHashed returns a HashSLH-DSA signature (FIPS 205, section 10.2.2) of a message's
// digest, hedged with bytes from crypto/rand. Only [PublicKey.VerifyPreHashed] accepts
// it. Use it for a message that is too long to hold, or where a protocol asks for it.
//
// hash is one of SHA-2 and SHA-3, [SHAKE128] or [SHAKE256]. A digest of fewer than 32,
// 48 or 64 bytes is weaker than the sets of 128, 192 or 256 bits.
func (sk *PrivateKey) SignPreHashed(hash crypto.Hash, digest []byte, opts *Options) (signature []byte, err error) {
	return sk.signPreHashed(hash, digest, opts, hedged)
}

// SignPreHashedDeterministic is SignPreHashed without the hedge, like SignDeterministic.
func (sk *PrivateKey) SignPreHashedDeterministic(hash crypto.Hash, digest []byte, opts *Options) (signature []byte, err error) {
	return sk.signPreHashed(hash, digest, opts, deterministic)
}

func (sk *PrivateKey) signPreHashed(hash crypto.Hash, digest []byte, opts *Options, v variant) ([]byte, error) {
	m, err := slhdsa.Digest(hash, digest, opts.context())
	if err != nil {
		return nil, err
	}
	return sk.sign(m, hash, v)
}

// VerifyPreHashed returns nil if signature is pk's HashSLH-DSA signature of a message
// with that digest, in the context that opts gives, and otherwise an error.
func (pk *PublicKey) VerifyPreHashed(hash crypto.Hash, digest, signature []byte, opts *Options) error {
	m, err := slhdsa.Digest(hash, digest, opts.context())
	if err != nil {
		return err
	}
	return pk.verify(m, hash, signature)
}

// notPreHashed stands in place of a hash for a message that is signed whole.
const notPreHashed crypto.Hash = 0

// allow returns an error if a key that is tied to one pre-hash is used in another way.
func allow(only, hash crypto.Hash) error {
	if err := prehash.Allow(only, hash); err != nil {
		return fmt.Errorf("slhdsa: %w", err)
	}
	return nil
}

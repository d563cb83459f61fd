package mldsa

import (
	"crypto"
	"fmt"

	"github.com/keyrace/keyrace/internal/crypto/prehash"
	"github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
)

// These name two pre-hashes that package crypto has no names for. They are only for
// SignPreHashed and VerifyPreHashed: the methods of [crypto.Hash] do not know them.
const (
	SHAKE128 = prehash.SHAKE128 // with 32 bytes of output
	SHAKE256 = prehash.SHAKE256 // with 64 bytes of output
)

// PreHashOnly returns the same set, for keys that sign and verify nothing but SHA-512
// digests. Key files mark such keys as HashML-DSA. Their bytes are those of any other key.
func (params Parameters) PreHashOnly() Parameters {
	if params.set != nil {
		params.only = crypto.SHA512
	}
	return params
}

// PreHash returns the hash that [Parameters.PreHashOnly] has tied the set to, or 0.
func (params Parameters) PreHash() crypto.Hash { return params.only }

// SignPreHashed returns a HashML-DSA signature (FIPS 204, section 5.4) of a message's
// digest, hedged with bytes from crypto/rand. Only [PublicKey.VerifyPreHashed] accepts
// it. Use it where a protocol asks for it; otherwise SignMu signs a long message too.
//
// hash is one of SHA-2 and SHA-3, [SHAKE128] or [SHAKE256]. A digest of fewer than 32,
// 48 or 64 bytes is weaker than ML-DSA-44, 65 or 87.
func (sk *signer) SignPreHashed(hash crypto.Hash, digest []byte, opts *Options) (signature []byte, err error) {
	return sk.signPreHashed(hash, digest, opts, hedge())
}

// SignPreHashedDeterministic is SignPreHashed without the hedge, like SignDeterministic.
func (sk *signer) SignPreHashedDeterministic(hash crypto.Hash, digest []byte, opts *Options) (signature []byte, err error) {
	return sk.signPreHashed(hash, digest, opts, random{})
}

func (sk *signer) signPreHashed(hash crypto.Hash, digest []byte, opts *Options, r random) ([]byte, error) {
	m, err := preHashedMessage(hash, digest, opts)
	if err != nil {
		return nil, err
	}
	return sk.sign(m, hash, r)
}

// VerifyPreHashed returns nil if signature is pk's HashML-DSA signature of a message
// with that digest, in the context that opts gives, and otherwise an error.
func (pk *PublicKey) VerifyPreHashed(hash crypto.Hash, digest, signature []byte, opts *Options) error {
	m, err := preHashedMessage(hash, digest, opts)
	if err != nil {
		return err
	}
	return pk.verify(m, hash, signature)
}

func preHashedMessage(hash crypto.Hash, digest []byte, opts *Options) (mldsa.Message, error) {
	encoded, err := prehash.Encode(hash, digest)
	if err != nil {
		return mldsa.Message{}, fmt.Errorf("mldsa: %w", err)
	}
	return mldsa.PreHashed(encoded, opts.context()), nil
}

// notPreHashed stands in place of a hash for a message that is signed whole, or as μ.
const notPreHashed crypto.Hash = 0

// allow returns an error if a key that is tied to one pre-hash is used in another way.
func allow(only, hash crypto.Hash) error {
	if err := prehash.Allow(only, hash); err != nil {
		return fmt.Errorf("mldsa: %w", err)
	}
	return nil
}

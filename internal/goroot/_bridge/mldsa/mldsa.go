// Package mldsa stands in for crypto/internal/fips140/mldsa, and runs keyrace's ML-DSA.
//
// In FIPS 140 mode, Go's code does all the work. An input that keyrace refuses
// is passed to Go's code too, so that the error is Go's.
package mldsa

import (
	"bytes"
	"crypto/internal/fips140"
	"crypto/internal/fips140/drbg"
	std "crypto/internal/fips140/mldsa"
	"crypto/subtle"

	"github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
)

// A PrivateKey has one of the fields ours and std.
type PrivateKey struct {
	params *mldsa.Params
	seed   [mldsa.SeedSize]byte
	ours   *mldsa.FlatKey
	std    *std.PrivateKey
}

func GenerateKey44() *PrivateKey { return new(PrivateKey).generate(mldsa.MLDSA44) }
func GenerateKey65() *PrivateKey { return new(PrivateKey).generate(mldsa.MLDSA65) }
func GenerateKey87() *PrivateKey { return new(PrivateKey).generate(mldsa.MLDSA87) }

func (sk *PrivateKey) generate(p *mldsa.Params) *PrivateKey {
	sk.params = p
	switch {
	case !fips140.Enabled:
		drbg.Read(sk.seed[:])
		sk.ours = p.DeriveFlat(&sk.seed)
		return sk
	case p == mldsa.MLDSA44:
		sk.std = std.GenerateKey44()
	case p == mldsa.MLDSA65:
		sk.std = std.GenerateKey65()
	default:
		sk.std = std.GenerateKey87()
	}
	copy(sk.seed[:], sk.std.Bytes())
	return sk
}

func NewPrivateKey44(seed []byte) (*PrivateKey, error) {
	return new(PrivateKey).derive(mldsa.MLDSA44, seed)
}

func NewPrivateKey65(seed []byte) (*PrivateKey, error) {
	return new(PrivateKey).derive(mldsa.MLDSA65, seed)
}

func NewPrivateKey87(seed []byte) (*PrivateKey, error) {
	return new(PrivateKey).derive(mldsa.MLDSA87, seed)
}

func (sk *PrivateKey) derive(p *mldsa.Params, seed []byte) (_ *PrivateKey, err error) {
	sk.params = p
	copy(sk.seed[:], seed)
	switch {
	case !fips140.Enabled && len(seed) == mldsa.SeedSize:
		sk.ours = p.DeriveFlat(&sk.seed)
	case p == mldsa.MLDSA44:
		sk.std, err = std.NewPrivateKey44(seed)
	case p == mldsa.MLDSA65:
		sk.std, err = std.NewPrivateKey65(seed)
	default:
		sk.std, err = std.NewPrivateKey87(seed)
	}
	return sk, err
}

func (sk *PrivateKey) Bytes() []byte {
	seed := sk.seed
	return seed[:]
}

func (sk *PrivateKey) Equal(other *PrivateKey) bool {
	return sk.params == other.params && subtle.ConstantTimeCompare(sk.seed[:], other.seed[:]) == 1
}

func (sk *PrivateKey) PublicKey() *PublicKey { return sk.publicKey(new(PublicKey)) }

func (sk *PrivateKey) publicKey(pk *PublicKey) *PublicKey {
	pk.params = sk.params
	switch {
	case sk.ours != nil:
		sk.ours.CopyPublicKey(pk.encoded[:])
	case sk.std != nil:
		copy(pk.encoded[:], sk.std.PublicKey().Bytes())
	}
	return pk
}

func Sign(sk *PrivateKey, message []byte, context string) ([]byte, error) {
	if sk.std != nil {
		return std.Sign(sk.std, message, context)
	}
	var random [mldsa.RandomSize]byte
	drbg.Read(random[:])
	return sk.signText(message, context, &random)
}

func SignDeterministic(sk *PrivateKey, message []byte, context string) ([]byte, error) {
	if sk.std != nil {
		return std.SignDeterministic(sk.std, message, context)
	}
	return sk.signText(message, context, new([mldsa.RandomSize]byte))
}

func SignExternalMu(sk *PrivateKey, mu []byte) ([]byte, error) {
	if sk.std != nil {
		return std.SignExternalMu(sk.std, mu)
	}
	var random [mldsa.RandomSize]byte
	drbg.Read(random[:])
	return sk.signMu(mu, &random)
}

func SignExternalMuDeterministic(sk *PrivateKey, mu []byte) ([]byte, error) {
	if sk.std != nil {
		return std.SignExternalMuDeterministic(sk.std, mu)
	}
	return sk.signMu(mu, new([mldsa.RandomSize]byte))
}

func (sk *PrivateKey) signText(message []byte, context string, random *[mldsa.RandomSize]byte) ([]byte, error) {
	signature, err := sk.ours.Sign(mldsa.Text(message, context), random)
	if err != nil { // The context is too long, which Go finds before it looks at a key.
		return nil, std.Verify(&noKey, nil, nil, context)
	}
	return signature, nil
}

func (sk *PrivateKey) signMu(mu []byte, random *[mldsa.RandomSize]byte) ([]byte, error) {
	signature, err := sk.ours.Sign(mldsa.Mu(mu), random)
	if err != nil { // So it is with the length of μ.
		return nil, std.VerifyExternalMu(&noKey, mu, nil)
	}
	return signature, nil
}

var noKey std.PublicKey

// A PublicKey is only its bytes, so that == and reflect.DeepEqual compare it as they do Go's.
type PublicKey struct {
	params  *mldsa.Params
	encoded [std.PublicKeySize87]byte
}

func NewPublicKey44(encoded []byte) (*PublicKey, error) {
	return new(PublicKey).parse(mldsa.MLDSA44, encoded)
}

func NewPublicKey65(encoded []byte) (*PublicKey, error) {
	return new(PublicKey).parse(mldsa.MLDSA65, encoded)
}

func NewPublicKey87(encoded []byte) (*PublicKey, error) {
	return new(PublicKey).parse(mldsa.MLDSA87, encoded)
}

func (pk *PublicKey) parse(p *mldsa.Params, encoded []byte) (*PublicKey, error) {
	if len(encoded) != p.PublicKeySize() {
		_, err := std.NewPublicKey44(nil)
		return nil, err
	}
	pk.params = p
	copy(pk.encoded[:], encoded)
	return pk, nil
}

func (pk *PublicKey) Bytes() []byte {
	if pk.params == nil {
		return noKey.Bytes()
	}
	return bytes.Clone(pk.bytes())
}

func (pk *PublicKey) bytes() []byte { return pk.encoded[:pk.params.PublicKeySize()] }

func (pk *PublicKey) Equal(other *PublicKey) bool {
	return pk.params == other.params && subtle.ConstantTimeCompare(pk.encoded[:], other.encoded[:]) == 1
}

func (pk *PublicKey) Parameters() string {
	if pk.params == nil {
		return noKey.Parameters()
	}
	return pk.params.String()
}

func Verify(pk *PublicKey, message, signature []byte, context string) error {
	if !fips140.Enabled && pk.params.Verify(pk.bytes(), mldsa.Text(message, context), signature) {
		return nil
	}
	return pk.verifyStd(message, signature, context)
}

func (pk *PublicKey) verifyStd(message, signature []byte, context string) (err error) {
	var key *std.PublicKey
	switch pk.params {
	case mldsa.MLDSA44:
		key, err = std.NewPublicKey44(pk.bytes())
	case mldsa.MLDSA65:
		key, err = std.NewPublicKey65(pk.bytes())
	default:
		key, err = std.NewPublicKey87(pk.bytes())
	}
	if err != nil {
		return err
	}
	return std.Verify(key, message, signature, context)
}

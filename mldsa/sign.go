package mldsa

import (
	"crypto"
	"crypto/rand"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
)

// A signer is what both types of private key are made of.
type signer struct {
	_    [0]func() // Equal compares keys; == would compare addresses.
	key  hidden.Pointer[mldsa.PrivateKey]
	only crypto.Hash // as in Parameters
}

func newSigner(params Parameters, key *mldsa.PrivateKey) signer {
	return signer{key: hidden.New(key), only: params.only}
}

// PublicKey returns the public key. For a zero value, that is a zero value too.
func (sk *signer) PublicKey() *PublicKey {
	key := sk.key.Get()
	if key == nil {
		return new(PublicKey)
	}
	return &PublicKey{key: key.PublicKey(), only: sk.only}
}

// Public returns the [*PublicKey], for [crypto.Signer].
func (sk *signer) Public() crypto.PublicKey { return sk.PublicKey() }

// Sign returns a signature of message, hedged with bytes from crypto/rand. The
// reader is not used.
//
// The message is signed whole. To give a context, pass an [*Options], or one of Go
// 1.27's crypto/mldsa; nil and crypto.Hash(0) mean the empty context. With Go 1.27's
// crypto.MLDSAMu the message is μ, as for SignMu. Any other opts are an error, because
// they may ask for something that the signature would not have.
func (sk *signer) Sign(_ io.Reader, message []byte, opts crypto.SignerOpts) (signature []byte, err error) {
	return sk.signWithOptions(message, opts, hedge())
}

// SignDeterministic is Sign without the hedge: the same key, message and context
// always give the same signature. That helps an attacker who can cause faults or
// measure power, so prefer Sign.
func (sk *signer) SignDeterministic(message []byte, opts crypto.SignerOpts) (signature []byte, err error) {
	return sk.signWithOptions(message, opts, random{})
}

// SignMu is Sign for a message that was hashed elsewhere or in pieces. [Verify]
// accepts the signature as any other. mu is the representative of RFC 9881, which
// [PublicKey.NewMuHash] computes:
//
//	tr = SHAKE256(public key), 64 bytes
//	μ  = SHAKE256(tr ‖ 0 ‖ len(context) ‖ context ‖ message), 64 bytes
func (sk *signer) SignMu(mu []byte) (signature []byte, err error) {
	return sk.sign(mldsa.Mu(mu), notPreHashed, hedge())
}

// SignMuDeterministic is SignMu without the hedge, like SignDeterministic.
func (sk *signer) SignMuDeterministic(mu []byte) (signature []byte, err error) {
	return sk.sign(mldsa.Mu(mu), notPreHashed, random{})
}

type random = [mldsa.RandomSize]byte

func hedge() (r random) {
	_, _ = rand.Read(r[:]) // It ends the program rather than return an error.
	return r
}

func (sk *signer) signWithOptions(text []byte, opts crypto.SignerOpts, r random) ([]byte, error) {
	m, err := messageFor(text, opts)
	if err != nil {
		return nil, err
	}
	return sk.sign(m, notPreHashed, r)
}

func (sk *signer) sign(m mldsa.Message, hash crypto.Hash, r random) ([]byte, error) {
	if err := fips.Check("mldsa"); err != nil {
		return nil, err
	}
	key := sk.key.Get()
	if key == nil {
		return nil, errNoKey
	}
	if err := allow(sk.only, hash); err != nil {
		return nil, err
	}
	return key.Sign(m, &r)
}

func (sk *signer) expanded() []byte {
	key := sk.key.Get()
	if key == nil {
		return nil
	}
	return key.Expanded()
}

func (sk *signer) equal(other *signer) bool {
	a, b := sk.key.Get(), other.key.Get()
	return a != nil && b != nil && sk.only == other.only && a.Equal(b)
}

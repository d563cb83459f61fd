package slhdsa

import (
	"crypto"
	"crypto/rand"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/scheme/slhdsa"
)

// A variant says whether randomness goes into a signature (FIPS 205, section 9.2).
type variant int

const (
	hedged variant = iota
	deterministic
)

// Sign returns a signature of message, hedged with bytes from crypto/rand. The
// reader is not used.
//
// The message is signed whole, and is read twice, so it must not change during the call.
// To give a context, pass an [*Options]; nil and crypto.Hash(0) mean the empty context.
// Any other opts are an error, because they may ask for something that the signature
// would not have.
func (sk *PrivateKey) Sign(_ io.Reader, message []byte, opts crypto.SignerOpts) (signature []byte, err error) {
	return sk.signWhole(message, opts, hedged)
}

// SignDeterministic is Sign without the hedge: the same key, message and context
// always give the same signature. That helps an attacker who can measure power, so prefer Sign.
func (sk *PrivateKey) SignDeterministic(message []byte, opts crypto.SignerOpts) (signature []byte, err error) {
	return sk.signWhole(message, opts, deterministic)
}

func (sk *PrivateKey) signWhole(message []byte, opts crypto.SignerOpts, v variant) ([]byte, error) {
	context, err := contextOf(opts)
	if err != nil {
		return nil, err
	}
	m, err := slhdsa.Text(message, context)
	if err != nil {
		return nil, err
	}
	return sk.sign(m, notPreHashed, v)
}

func (sk *PrivateKey) sign(m slhdsa.Message, hash crypto.Hash, v variant) ([]byte, error) {
	if err := fips.Check("slhdsa"); err != nil {
		return nil, err
	}
	key := sk.body()
	if key == nil {
		return nil, errNoKey
	}
	if err := allow(sk.only, hash); err != nil {
		return nil, err
	}
	var hedge []byte
	if v == hedged {
		hedge = make([]byte, key.Params().N())
		_, _ = rand.Read(hedge) // It ends the program rather than return an error.
	}
	return key.Sign(m, hedge)
}

package mldsa

import (
	"crypto"
	"errors"
	"fmt"

	"github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
)

var errPrehashed = errors.New("mldsa: opts.HashFunc must return 0: pass the whole message, or use SignMu or SignPreHashed")

// Options are what a signer and a verifier must agree on. Nil means the zero value.
type Options struct {
	// Context keeps apart signatures that one key makes for different purposes.
	// It has at most 255 bytes.
	Context string
}

// HashFunc returns 0, which tells a [crypto.Signer] that the message is not hashed.
func (opts *Options) HashFunc() crypto.Hash { return 0 }

func (opts *Options) context() string {
	if opts == nil {
		return ""
	}
	return opts.Context
}

// messageFor returns what a [crypto.Signer] is asked to sign.
func messageFor(text []byte, opts crypto.SignerOpts) (mldsa.Message, error) {
	if m, ok := messageForGoOptions(text, opts); ok {
		return m, nil
	}
	switch opts := opts.(type) {
	case nil:
		return mldsa.Text(text, ""), nil
	case *Options:
		return mldsa.Text(text, opts.context()), nil
	case crypto.Hash:
		if opts != 0 {
			return mldsa.Message{}, errPrehashed
		}
		return mldsa.Text(text, ""), nil
	}
	return mldsa.Message{}, fmt.Errorf("mldsa: options of type %T are not known: pass nil, or this package's *Options", opts)
}

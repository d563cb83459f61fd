package slhdsa

import (
	"crypto"
	"errors"
	"fmt"
)

var errPreHashed = errors.New("slhdsa: opts.HashFunc must return 0: pass the whole message, or pass its digest to SignPreHashed")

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

// contextOf returns the context in which a [crypto.Signer] is asked to sign.
func contextOf(opts crypto.SignerOpts) (string, error) {
	switch opts := opts.(type) {
	case nil:
		return "", nil
	case *Options:
		return opts.context(), nil
	case crypto.Hash:
		if opts != 0 {
			return "", errPreHashed
		}
		return "", nil
	}
	return "", fmt.Errorf("slhdsa: options of type %T are not known: pass nil, or this package's *Options", opts)
}

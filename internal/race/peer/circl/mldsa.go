package circl

import (
	"encoding"
	"errors"
	"io"

	"github.com/cloudflare/circl/sign"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/party"
)

type verifyingKey[T any] interface {
	*T
	encoding.BinaryUnmarshaler
	Bytes() []byte
}

// mldsa signs with fresh randomness and an empty context, as OpenSSL and liboqs do.
func mldsa[P, Private any, Public verifyingKey[P]](
	scheme sign.Scheme,
	generate func(io.Reader) (Public, Private, error),
	signTo func(key Private, message, context []byte, randomized bool, signature []byte) error,
	verify func(key Public, message, context, signature []byte) bool,
) func() bench.Signer {
	return func() bench.Signer {
		parsed, signature := Public(new(P)), make([]byte, scheme.SignatureSize())
		return party.Signer[Private]{
			GenerateKey: func() (Private, []byte, error) {
				public, private, err := generate(nil)
				if err != nil {
					return private, nil, err
				}
				return private, public.Bytes(), nil
			},
			Sign: func(key Private, message []byte) ([]byte, error) {
				return signature, signTo(key, message, nil, true, signature)
			},
			Verify: func(public, message, signature []byte) error {
				err := parsed.UnmarshalBinary(public)
				if err == nil && !verify(parsed, message, nil, signature) {
					return errors.New("invalid ML-DSA signature")
				}
				return err
			},
		}.New()
	}
}

package gostd

import (
	"crypto/dsa" //nolint:staticcheck // It is deprecated, but it is Go's DSA.
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"math/big"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/dersig"
	ours "github.com/keyrace/keyrace/internal/crypto/scheme/dsa"
	"github.com/keyrace/keyrace/internal/race/party"
)

// dsaIn signs SHA-256 digests in a fixed group.
func dsaIn(params *ours.Params) bench.Implementation {
	group := dsa.Parameters{P: params.P.BigVarTime(), Q: params.Q.BigVarTime(), G: params.G.BigVarTime()}
	size := group.Q.BitLen() / 8
	return bench.Implementation{Signer: party.Signer[*dsa.PrivateKey]{
		GenerateKey: func() (*dsa.PrivateKey, []byte, error) {
			key := &dsa.PrivateKey{PublicKey: dsa.PublicKey{Parameters: group}}
			if err := dsa.GenerateKey(key, rand.Reader); err != nil {
				return nil, nil, err
			}
			return key, key.Y.FillBytes(make([]byte, group.P.BitLen()/8)), nil
		},
		Sign: func(key *dsa.PrivateKey, message []byte) ([]byte, error) {
			digest := sha256.Sum256(message)
			r, s, err := dsa.Sign(rand.Reader, key, digest[:size])
			if err != nil {
				return nil, err
			}
			return dersig.Encode(r.Bytes(), s.Bytes()), nil
		},
		Verify: func(public, message, signature []byte) error {
			digest := sha256.Sum256(message)
			key := &dsa.PublicKey{Parameters: group, Y: new(big.Int).SetBytes(public)}
			r, s := make([]byte, size), make([]byte, size)
			decoded := dersig.Decode(r, s, signature)
			if !decoded || !dsa.Verify(key, digest[:size], new(big.Int).SetBytes(r), new(big.Int).SetBytes(s)) {
				return errors.New("the signature is not valid")
			}
			return nil
		},
	}.New}
}

package keyfile

import "github.com/keyrace/keyrace/slhdsa"

// hashBasedSignatures returns the sets of SLH-DSA and of HashSLH-DSA.
func hashBasedSignatures() (all []algorithm) {
	const firstPure, firstPreHashed = 20, 35
	for i, params := range slhdsa.AllParameters() {
		all = append(all, hashBased(firstPure+i, params), hashBased(firstPreHashed+i, params.PreHashOnly()))
	}
	return all
}

func hashBased(number int, params slhdsa.Parameters) algorithm {
	return algorithm{
		name:       params.String(),
		oid:        nistOID(signatureGroup, number),
		fromPublic: func(b []byte) (any, error) { return slhdsa.NewPublicKey(params, b) },
		fromSeed:   func(b []byte) (any, error) { return slhdsa.NewPrivateKey(params, b) },
		contents: func(key any) *encodings {
			private, isPrivate := key.(*slhdsa.PrivateKey)
			if isPrivate {
				key = private.PublicKey()
			}
			public, ok := key.(*slhdsa.PublicKey)
			// A zero key has no parameters, so the first set that is asked takes it.
			if !ok || public.Bytes() != nil && public.Parameters() != params {
				return nil
			}
			return &encodings{public: public.Bytes(), seed: private.Bytes()}
		},
	}
}

package party

// DiffieHellman casts a key agreement as a KEM: the ciphertext is the public key
// of a second, fresh key pair.
func DiffieHellman[K any](generate func() (K, []byte, error), agree func(key K, public []byte) ([]byte, error)) KEM[K] {
	return KEM[K]{
		GenerateKey: generate,
		Encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
			ephemeral, ciphertext, err := generate()
			if err != nil {
				return nil, nil, err
			}
			shared, err = agree(ephemeral, public)
			return shared, ciphertext, err
		},
		Decapsulate: agree,
	}
}

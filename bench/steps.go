package bench

import "bytes"

func kemSteps(sample keyHolder) []step {
	steps := []step{{OpEncaps, bindEncaps}}
	if _, ok := sample.(ParsedKEM); ok {
		steps = append(steps, step{OpEncapsParsed, bindEncapsParsed})
	}
	steps = append(steps, step{OpDecaps, bindDecaps})
	if _, ok := sample.(StoredKEM); ok {
		steps = append(steps, step{OpDecapsStored, bindDecapsStored})
	}
	return steps
}

func encrypterSteps(keyHolder) []step {
	return []step{{OpEncrypt, bindEncrypt}, {OpDecrypt, bindDecrypt}}
}

func signerSteps(keyHolder) []step { return []step{{OpSign, bindSign}, {OpVerify, bindVerify}} }

func bindEncaps(s *session) (func() error, error) {
	counterpart := s.counterpart.(KEM)
	return func() error {
		_, _, err := counterpart.Encapsulate(s.public)
		return err
	}, nil
}

func bindEncapsParsed(s *session) (func() error, error) {
	counterpart := s.counterpart.(ParsedKEM)
	if err := counterpart.ParsePublicKey(s.public); err != nil {
		return nil, err
	}
	sent, ciphertext, err := counterpart.EncapsulateParsed()
	if err != nil {
		return nil, err
	}
	received, err := s.holder.(KEM).Decapsulate(ciphertext)
	if err := agree(sent, received, err); err != nil {
		return nil, err
	}
	return func() error {
		_, _, err := counterpart.EncapsulateParsed()
		return err
	}, nil
}

func bindDecaps(s *session) (func() error, error) {
	holder := s.holder.(KEM)
	return func() error {
		shared, err := holder.Decapsulate(s.sealed)
		return agree(s.plain, shared, err)
	}, nil
}

func bindDecapsStored(s *session) (func() error, error) {
	private, err := s.holder.(StoredKEM).StorePrivateKey()
	if err != nil {
		return nil, err
	}
	private = bytes.Clone(private)
	// The counterpart has never held this key, so it must work from the bytes.
	counterpart := s.counterpart.(StoredKEM)
	return func() error {
		shared, err := counterpart.DecapsulateStored(private, s.sealed)
		return agree(s.plain, shared, err)
	}, nil
}

func bindEncrypt(s *session) (func() error, error) {
	counterpart := s.counterpart.(Encrypter)
	return func() error {
		_, err := counterpart.Encrypt(s.public, s.plain)
		return err
	}, nil
}

func bindDecrypt(s *session) (func() error, error) {
	holder := s.holder.(Encrypter)
	return func() error {
		_, err := holder.Decrypt(s.sealed)
		return err
	}, nil
}

// bindSign signs a new message each time, because the number of tries that a
// signature takes can depend on the message.
func bindSign(s *session) (func() error, error) {
	holder, message := s.holder.(Signer), bytes.Clone(s.plain)
	sign := func() error {
		increment(message)
		_, err := holder.Sign(message)
		return err
	}
	// A library may prepare a key when it is used again, which a slow op's few calls would all show.
	return sign, sign()
}

// increment adds 1 to a little-endian number.
func increment(number []byte) {
	for i := range number {
		number[i]++
		if number[i] != 0 {
			return
		}
	}
}

func bindVerify(s *session) (func() error, error) {
	counterpart := s.counterpart.(Signer)
	return func() error { return counterpart.Verify(s.public, s.plain, s.sealed) }, nil
}

func keygen(holder keyHolder) func() error {
	return func() error {
		_, err := holder.GenerateKey()
		return err
	}
}

func keygenSign(holder Signer, message []byte) func() error {
	return func() error {
		if _, err := holder.GenerateKey(); err != nil {
			return err
		}
		_, err := holder.Sign(message)
		return err
	}
}

func exchange(holder, counterpart KEM) func() error {
	return func() error {
		public, err := holder.GenerateKey()
		if err != nil {
			return err
		}
		sent, ciphertext, err := counterpart.Encapsulate(public)
		if err != nil {
			return err
		}
		received, err := holder.Decapsulate(ciphertext)
		return agree(sent, received, err)
	}
}

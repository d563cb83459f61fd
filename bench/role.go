package bench

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// A keyHolder is a party of any kind.
type keyHolder interface {
	GenerateKey() (public []byte, err error)
}

// A keyPair is a party that has made its key.
type keyPair struct {
	holder keyHolder
	public []byte
}

// A session is one run of a scheme between a key's holder and a counterpart, who
// knows only the public key. plain is the shared secret or the message, and sealed
// is the ciphertext or the signature.
type session struct {
	keyPair
	counterpart   keyHolder
	plain, sealed []byte
}

// A role is one kind of party, in the terms that the checks and the ops share.
type role struct {
	kind     Kind
	newParty func() keyHolder
	// roundTrip takes the steps after key generation, and checks the outcome. It is
	// given the key pair, the counterpart and a message, and fills in the rest.
	roundTrip func(s *session) error
	// steps lists the ops that repeat one step of a round trip.
	steps func(sample keyHolder) []step
}

// A step is an op that works from the inputs in a session.
type step struct {
	name string
	bind func(s *session) (run func() error, err error)
}

var errDisagree = errors.New("the two sides disagree on the secret")

// roles returns the implementation's roles, with that of its scheme's kind first.
func (impl *Implementation) roles() []role {
	var roles []role
	add := func(r role) {
		if r.kind == impl.Scheme.Kind {
			roles = slices.Insert(roles, 0, r)
		} else {
			roles = append(roles, r)
		}
	}
	if impl.KEM != nil {
		add(role{KindKEM, func() keyHolder { return impl.KEM() }, roundTripKEM, kemSteps})
	}
	if impl.Encrypter != nil {
		add(role{KindEncryption, func() keyHolder { return impl.Encrypter() }, roundTripEncrypter, encrypterSteps})
	}
	if impl.Signer != nil {
		add(role{KindSignature, func() keyHolder { return impl.Signer() }, roundTripSigner, signerSteps})
	}
	return roles
}

// generate makes holder's key pair.
func generate(holder keyHolder) (keyPair, error) {
	public, err := holder.GenerateKey()
	return keyPair{holder, bytes.Clone(public)}, during(OpKeygen, err)
}

// during names the op in which err, if any, arose.
func during(op string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", op, err)
	}
	return nil
}

// agree checks the outcome of a decapsulation.
func agree(want, got []byte, err error) error {
	if err == nil && !bytes.Equal(want, got) {
		return errDisagree
	}
	return err
}

func roundTripKEM(s *session) error {
	shared, ciphertext, err := s.counterpart.(KEM).Encapsulate(s.public)
	if err != nil {
		return during(OpEncaps, err)
	}
	if len(shared) == 0 {
		return during(OpEncaps, errors.New("the secret is empty"))
	}
	s.plain, s.sealed = bytes.Clone(shared), bytes.Clone(ciphertext)
	shared, err = s.holder.(KEM).Decapsulate(s.sealed)
	return during(OpDecaps, agree(s.plain, shared, err))
}

func roundTripEncrypter(s *session) error {
	ciphertext, err := s.counterpart.(Encrypter).Encrypt(s.public, s.plain)
	if err != nil {
		return during(OpEncrypt, err)
	}
	s.sealed = bytes.Clone(ciphertext)
	message, err := s.holder.(Encrypter).Decrypt(s.sealed)
	if err == nil && !bytes.Equal(message, s.plain) {
		err = errors.New("the two sides disagree on the message")
	}
	return during(OpDecrypt, err)
}

func roundTripSigner(s *session) error {
	signature, err := s.holder.(Signer).Sign(s.plain)
	if err != nil {
		return during(OpSign, err)
	}
	s.sealed = bytes.Clone(signature)
	verifier := s.counterpart.(Signer)
	if err := verifier.Verify(s.public, s.plain, s.sealed); err != nil {
		return during(OpVerify, err)
	}
	other := bytes.Clone(s.plain)
	other[0] ^= 1
	if verifier.Verify(s.public, other, s.sealed) == nil {
		return during(OpVerify, errors.New("it accepts the signature for another message"))
	}
	return nil
}

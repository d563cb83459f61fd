package mlkem

import (
	"crypto/subtle"

	"github.com/keyrace/keyrace/internal/crypto/consttime"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// Derive sets dk from the seed d‖z. It is ML-KEM.KeyGen_internal (FIPS 203,
// Algorithm 16).
func (dk PrivateKey) Derive(seed *[SeedSize]byte) {
	w := workspaces.Get()
	defer w.release()
	dk.derive(w, seed)
}

func (dk PrivateKey) derive(w *workspace, seed *[SeedSize]byte) {
	s := &sampler{workspace: w, plan: dk.Params.plans.generate, matrix: dk.A}
	dk.generate(s, seed[:32])
	s.pad(keccak.SHA3_256)
	dk.Fields.hash = s.digest()
	*dk.Z = [32]byte(seed[32:])
	dk.Fields.set = true
}

// Encapsulate is ML-KEM.Encaps_internal (FIPS 203, Algorithm 17). ciphertext
// must have the parameter set's size.
func (ek PublicKey) Encapsulate(sharedKey *[SharedKeySize]byte, ciphertext []byte, m *[32]byte) error {
	if !ek.Fields.set {
		return errUnset
	}
	w := workspaces.Get()
	defer w.release()
	*sharedKey = ek.encapsulate(w, ciphertext, m)
	return nil
}

func (ek PublicKey) encapsulate(w *workspace, ciphertext []byte, m *[32]byte) [SharedKeySize]byte {
	s := &sampler{workspace: w, plan: ek.Params.plans.encapsulate}
	key := s.hashG(m[:], ek.Fields.hash[:])
	ek.encrypt(s, ciphertext, m)
	return key
}

// Decapsulate is ML-KEM.Decaps (FIPS 203, Algorithms 21 and 18). A ciphertext of
// the right size never gives an error: a false one gives a key that its sender
// cannot know, in the same time.
func (dk PrivateKey) Decapsulate(sharedKey *[SharedKeySize]byte, ciphertext []byte) error {
	if !dk.Fields.set {
		return errUnset
	}
	if size := dk.Params.CiphertextSize(); len(ciphertext) != size {
		return sizes.Error("mlkem", "ciphertext", len(ciphertext), size)
	}
	w := workspaces.Get()
	defer w.releaseAfterDecapsulation()
	*sharedKey = dk.decapsulate(w, ciphertext)
	return nil
}

func (dk PrivateKey) decapsulate(w *workspace, ciphertext []byte) [SharedKeySize]byte {
	var m [32]byte
	dk.decrypt(w, &m, ciphertext)

	// J(z‖c) runs in a lane beside the hashes of the re-encryption.
	s := &sampler{workspace: w, plan: dk.Params.plans.decapsulate}
	s.write(dk.Z[:])
	s.write(ciphertext)
	s.pad(keccak.SHAKE256)

	key := s.hashG(m[:], dk.Fields.hash[:])
	dk.encrypt(s, w.reencrypted[:], &m)

	// The result is J(z‖c), the key of implicit rejection, unless the ciphertext is genuine.
	result := s.digest()
	genuine := consttime.Equal(ciphertext, w.reencrypted[:len(ciphertext)])
	subtle.ConstantTimeCopy(genuine, result[:], key[:])
	return result
}

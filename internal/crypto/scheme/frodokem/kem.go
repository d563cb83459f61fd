package frodokem

import (
	"crypto/subtle"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/consttime"
	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/crypto/scratch"
)

// Encapsulate parses public, and encapsulates to it.
func (p *Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	k, err := p.ParsePublicKey(public)
	if err != nil {
		return nil, nil, err
	}
	return k.Encapsulate(random)
}

// Encapsulate reads u‖salt at once.
func (k *PublicKey) Encapsulate(random io.Reader) (shared, ciphertext []byte, err error) {
	p := k.Params
	if p == nil {
		return nil, nil, errUnset
	}
	coins := make([]byte, 3*maxSecretSize)[:3*p.secretSize]
	defer clear(coins)
	if err := entropy.Read(random, coins); err != nil {
		return nil, nil, err
	}
	message, salt := coins[:p.secretSize], coins[p.secretSize:]
	ciphertext = make([]byte, p.CiphertextSize())
	copy(ciphertext[len(ciphertext)-len(salt):], salt)
	key := k.deriveAndEncrypt(ciphertext, message, salt)
	return p.sharedKey(ciphertext, &key), ciphertext, nil
}

// reencryptions lends memory for the ciphertext that decapsulation compares with.
var reencryptions scratch.Pool[[maxPackedSize]byte]

// Decapsulate never gives an error for a ciphertext of the right size: an invalid
// one gives a key that its sender cannot know, in the same time.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	p := k.Public.Params
	if p == nil {
		return nil, errUnset
	}
	if len(ciphertext) != p.CiphertextSize() {
		return nil, p.sizeError("ciphertext", len(ciphertext), p.CiphertextSize())
	}
	message := make([]byte, maxSecretSize)[:p.secretSize]
	defer clear(message)
	p.decrypt(message, k.s, ciphertext)

	buffer := reencryptions.Get()
	defer reencryptions.Put(buffer)
	expected := buffer[:p.packedSize(p.entries()+squareEntries)]
	key := k.Public.deriveAndEncrypt(expected, message, ciphertext[len(expected):])
	valid := consttime.Equal(expected, ciphertext[:len(expected)])
	subtle.ConstantTimeCopy(1^valid, key[:], k.rejection[:])
	return p.sharedKey(ciphertext, &key), nil
}

// deriveAndEncrypt derives seedSE‖k from the message and the salt. It encrypts the
// message with that seed, writes c1‖c2 to the start of dst, and returns k.
func (k *PublicKey) deriveAndEncrypt(dst, message, salt []byte) (key [maxSecretSize]byte) {
	p := k.Params
	derived := make([]byte, 3*maxSecretSize)[:3*p.secretSize]
	defer clear(derived)
	p.hash.Sum(derived, k.hash[:p.secretSize], message, salt)
	p.encrypt(dst, k.encoded, message, derived[:2*p.secretSize])
	copy(key[:], derived[2*p.secretSize:])
	return key
}

func (p *level) sharedKey(ciphertext []byte, key *[maxSecretSize]byte) []byte {
	shared := make([]byte, p.secretSize)
	p.hash.Sum(shared, ciphertext, key[:p.secretSize])
	return shared
}

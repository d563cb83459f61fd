package ntru

import (
	"bytes"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/consttime"
	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

// ErrDecryption is the error for every bad ciphertext of the right length.
// An error that told the causes apart would help an attacker to find the key.
var ErrDecryption = errors.New("ntru: the ciphertext is not valid under this key")

// Encrypt encrypts a message to an encoded public key.
func (p *Params) Encrypt(random io.Reader, public, message []byte) ([]byte, error) {
	k := publicKeys.Get()
	defer publicKeys.Put(k)
	if err := k.parse(p, public); err != nil {
		return nil, err
	}
	return k.Encrypt(random, message)
}

// Encrypt returns the ciphertext of a message of at most MaxMessageSize bytes.
func (k *PublicKey) Encrypt(random io.Reader, message []byte) ([]byte, error) {
	p := k.params
	if len(message) > p.MaxMessageSize() {
		return nil, fmt.Errorf("ntru: a message of %s has at most %d bytes, not %d", p.Name, p.MaxMessageSize(), len(message))
	}
	var m padded
	salt := m[:p.saltSize]
	m[p.saltSize] = byte(len(message))
	copy(m[p.saltSize+1:], message)
	for range maxTries {
		if err := entropy.Read(random, salt); err != nil {
			return nil, err
		}
		var u trits
		var encoded packed
		u.encode(&m, p.n)
		balanced := k.encryptTrits(&encoded, &u, message, salt)
		if balanced {
			return bytes.Clone(encoded[:p.CiphertextSize()]), nil
		}
	}
	return nil, errNotRandom
}

// encryptTrits sets dst to R + m′, where R = r·h and m′ = u + mask(R) mod 3. It reports
// whether m′ has enough of each trit.
func (k *PublicKey) encryptTrits(dst *packed, u *trits, message, salt []byte) bool {
	p := k.params
	ring := k.params.ring()
	var r secret
	var e poly
	var masked trits
	k.blind(&r, message, salt)
	p.addProduct(&e, &k.h, &r)
	p.mask(&masked, &e)
	masked.add(u, p.n)
	ring.addTrits(&e, &masked)
	ring.pack(dst, &e)
	return masked.leastCount(p.n) >= p.minCount
}

// Decrypt returns the message. It accepts only what Encrypt can give, and runs
// every check before it says so.
func (k *PrivateKey) Decrypt(ciphertext []byte) ([]byte, error) {
	p := k.public.params
	ring := k.public.params.ring()
	if len(ciphertext) != p.CiphertextSize() {
		return nil, sizes.Error("ntru", p.Name+" ciphertext", len(ciphertext), p.CiphertextSize())
	}
	if hasSpareBits(ciphertext, p.n, qBits) {
		return nil, ErrDecryption
	}
	w := decryptions.Get()
	defer decryptions.Put(w)
	e, masked, twice := &w.e, &w.masked, &w.twice
	var encoded packed
	copy(encoded[:], ciphertext)
	ring.addUnpacked(e, &encoded)
	ring.double(twice, e)
	p.addProduct(masked, twice, &k.t)
	ring.split(e, masked)

	var u, mask trits
	var m padded
	ring.packTrits(&u, masked)
	valid := subtle.ConstantTimeLessOrEq(p.minCount, u.leastCount(p.n))
	p.mask(&mask, e)
	u.subtract(&mask, p.n)
	invalid := u.decode(&m, p.n)

	length := int(m[p.saltSize])
	fits := subtle.ConstantTimeLessOrEq(length, p.MaxMessageSize())
	length = subtle.ConstantTimeSelect(fits, length, 0)
	body := m[p.saltSize+1 : wordBytes*tritWords(p.n)]
	for _, b := range body[length:] {
		invalid |= uint64(b)
	}

	// The blinding term is right if r·h + m′ is the ciphertext.
	var r secret
	k.public.blind(&r, body[:length], m[:p.saltSize])
	p.addProduct(masked, &k.public.h, &r)
	ring.pack(&encoded, masked)
	valid &= consttime.Equal(encoded[:len(ciphertext)], ciphertext)
	valid &= fits
	invalid |= uint64(valid ^ 1)
	if invalid != 0 {
		return nil, ErrDecryption
	}
	return bytes.Clone(body[:length]), nil
}

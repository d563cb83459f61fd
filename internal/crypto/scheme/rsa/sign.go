package rsa

import (
	"bytes"
	"crypto/sha256"
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
)

// ErrVerification is the error for a signature that is not valid.
var ErrVerification = errors.New("rsa: the signature is not valid")

// digestInfo is the DER that precedes a SHA-256 digest (RFC 8017, 9.2).
const digestInfo = "\x30\x31\x30\x0d\x06\x09\x60\x86\x48\x01\x65\x03\x04\x02\x01\x05\x00\x04\x20"

// encodeDigest returns the number that is signed: 0, 1, bytes of 0xff, 0, and the digest.
func encodeDigest(message []byte, size int) bigmod.Nat {
	digest := sha256.Sum256(message)
	tail := append([]byte("\x00"+digestInfo), digest[:]...)
	encoded := bytes.Repeat([]byte{0xff}, size)
	encoded[0], encoded[1] = 0, 1
	copy(encoded[size-len(tail):], tail)
	return bigmod.FromBytes(encoded)
}

// Sign signs a message.
func (k *PrivateKey) Sign(message []byte) ([]byte, error) {
	if k.public == nil {
		return nil, errNoKey
	}
	size := k.public.n.Size()
	root, ok := k.privateOperation(encodeDigest(message, size))
	if !ok {
		return nil, errors.New("rsa: a fault spoilt the signature")
	}
	return root.Bytes(size), nil
}

// Verify returns an error unless signature is valid for message.
func (p *Params) Verify(public, message, signature []byte) error {
	key, err := p.ParsePublicKey(public)
	if err != nil {
		return err
	}
	s, ok := key.parseInteger(signature)
	if !ok {
		return ErrVerification
	}
	want := encodeDigest(message, len(signature))
	if !key.publicOperation(s).Equal(want) {
		return ErrVerification
	}
	return nil
}

package chain

import (
	"bytes"
	"crypto/x509/pkix"
	"encoding/asn1"
	"fmt"
	"io"
	"slices"

	"github.com/keyrace/keyrace/bench"
)

// A Key is a key pair that can stand in a certificate, and sign one. It must be closed.
type Key struct {
	algorithm
	signer bench.Signer
	public []byte
}

// NewKey makes a key pair. The implementation's public keys must be in the form that a certificate holds.
func NewKey(impl bench.Implementation) (*Key, error) {
	a, ok := algorithmOf(impl.Scheme.Name)
	if !ok {
		return nil, fmt.Errorf("certificates have no number for %s", impl.Scheme.Name)
	}
	k := &Key{algorithm: a, signer: impl.Signer()}
	public, err := k.signer.GenerateKey()
	if err != nil {
		k.Close()
		return nil, err
	}
	k.public = bytes.Clone(public)
	return k, nil
}

// Sign signs a message.
func (k *Key) Sign(message []byte) ([]byte, error) {
	signature, err := k.signer.Sign(message)
	return bytes.Clone(signature), err
}

// Verify checks a signature of the key's.
func (k *Key) Verify(message, signature []byte) error {
	return k.signer.Verify(k.public, message, signature)
}

// Close releases what a foreign library holds for the key.
func (k *Key) Close() {
	if closer, ok := k.signer.(io.Closer); ok {
		_ = closer.Close() // The key is never used again.
	}
}

// Reissue returns the chain with the same names, dates and extensions under other keys.
// All the authorities share one, since the chain is made only to be measured.
func (c Chain) Reissue(leaf, authority *Key) (Chain, error) {
	var certificates [][]byte
	for i, certificate := range c {
		subject, issuer := authority, authority
		if i == 0 {
			subject = leaf
		}
		if certificate.SelfSigned() {
			issuer = subject
		}
		der, err := certificate.reissue(subject, issuer)
		if err != nil {
			return nil, err
		}
		certificates = append(certificates, der)
	}
	return FromDER(certificates)
}

func (c Certificate) reissue(subject, issuer *Key) ([]byte, error) {
	var signed signedCertificate
	if _, err := asn1.Unmarshal(c.DER, &signed); err != nil {
		return nil, err
	}
	// The fields are the version, which is optional and tagged, and then the serial
	// number, the signature's algorithm, the issuer, the dates, the subject and its key.
	serial := slices.IndexFunc(signed.Fields, func(field asn1.RawValue) bool { return field.Class == asn1.ClassUniversal })
	signed.Fields[serial+1] = mustEncode(issuer.signature)
	signed.Fields[serial+5] = mustEncode(subject.info(subject.public))
	signature, err := issuer.Sign(mustEncode(signed.Fields).FullBytes)
	if err != nil {
		return nil, err
	}
	signed.Algorithm, signed.Signature = issuer.signature, bitString(signature)
	return asn1.Marshal(signed)
}

func (a algorithm) info(public []byte) publicKeyInfo { return publicKeyInfo{a.key, bitString(public)} }

func bitString(data []byte) asn1.BitString {
	return asn1.BitString{Bytes: data, BitLength: 8 * len(data)}
}

// mustEncode takes only types that always have an encoding.
func mustEncode[T pkix.AlgorithmIdentifier | publicKeyInfo | []asn1.RawValue](value T) asn1.RawValue {
	der, err := asn1.Marshal(value)
	if err != nil {
		panic(err)
	}
	return asn1.RawValue{FullBytes: der}
}

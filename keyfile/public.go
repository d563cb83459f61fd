package keyfile

import (
	"encoding/asn1"
	"errors"
)

// A publicKeyInfo is RFC 5280's SubjectPublicKeyInfo.
type publicKeyInfo struct {
	Algorithm identifier
	Key       asn1.BitString
}

// MarshalPublicKey returns a public key as PKIX, in DER.
func MarshalPublicKey(key any) ([]byte, error) { return inPackage(marshalPublic(key)) }

// MarshalPublicKeyPEM returns a public key as a PEM block of type PUBLIC KEY.
func MarshalPublicKeyPEM(key any) ([]byte, error) {
	der, err := MarshalPublicKey(key)
	return toPEM(publicLabel, der), err
}

// ParsePublicKey reads a PKIX public key, in DER or PEM.
func ParsePublicKey(file []byte) (key any, err error) { return inPackage(parsePublic(file)) }

func marshalPublic(key any) ([]byte, error) {
	a, contents, err := describe(key)
	if err != nil {
		return nil, err
	}
	if contents.isPrivate() {
		return nil, errors.New("this is a private key; pass its public key")
	}
	return asn1.Marshal(publicKeyInfo{identifier{Algorithm: a.oid}, bitString(contents.public)})
}

func parsePublic(file []byte) (any, error) {
	der, err := toDER(file, publicLabel)
	if err != nil {
		return nil, err
	}
	var info publicKeyInfo
	if !unmarshal(der, &info, "") || info.Key.BitLength%8 != 0 {
		return nil, malformed(der, "PKIX public key")
	}
	a, err := find(info.Algorithm)
	if err != nil {
		return nil, err
	}
	return a.fromPublic(info.Key.Bytes)
}

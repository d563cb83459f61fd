package keyfile

import (
	"bytes"
	"crypto/subtle"
	"encoding/asn1"
	"errors"
	"fmt"
)

// A Form is what a private key's file holds.
type Form int

const (
	// Seed is the 32 or 64 bytes from which the key is derived. The standards
	// recommend it, and it cannot be inconsistent. X-Wing and SLH-DSA keys have no other
	// form. SLH-DSA's is the whole key of FIPS 205: its three seeds, and then its root.
	Seed Form = iota
	// Expanded is the long form of FIPS 203 or 204. The seed cannot be recovered
	// from it, so it is the only form for a key that was read from it.
	Expanded
	// Both is the seed and the expanded form together, as OpenSSL writes by default.
	Both
)

// A privateKeyInfo is RFC 5958's OneAsymmetricKey, which extends PKCS #8.
type privateKeyInfo struct {
	Version    int // 1 if there is a public key, and otherwise 0
	Algorithm  identifier
	Key        []byte
	Attributes asn1.RawValue  `asn1:"optional,tag:0"`
	Public     asn1.BitString `asn1:"optional,tag:1"`
}

// For ML-KEM and ML-DSA, the Key is one of three, told apart by their tags: a seed tagged [0], an expanded
// key as a plain octet string, or a sequence of both.
const seedTag = "tag:0"

type bothForms struct{ Seed, Expanded []byte }

// MarshalPrivateKey returns a private key as PKCS #8, in DER, not encrypted.
func MarshalPrivateKey(key any, form Form) ([]byte, error) {
	return inPackage(marshalPrivate(key, form))
}

// MarshalPrivateKeyPEM returns a private key as a PEM block of type PRIVATE KEY, not
// encrypted.
func MarshalPrivateKeyPEM(key any, form Form) ([]byte, error) {
	der, err := MarshalPrivateKey(key, form)
	return toPEM(privateLabel, der), err
}

// ParsePrivateKey reads a PKCS #8 private key in any [Form], in DER or PEM. Whatever
// the file holds twice must agree: the seed with the expanded key, that key's secret
// parts with its public ones, and an attached public key with the private key.
// Attributes are ignored.
func ParsePrivateKey(file []byte) (key any, err error) { return inPackage(parsePrivate(file)) }

func marshalPrivate(key any, form Form) ([]byte, error) {
	a, contents, err := describe(key)
	if err != nil {
		return nil, err
	}
	info := privateKeyInfo{Algorithm: identifier{Algorithm: a.oid}}
	switch {
	case !contents.isPrivate():
		err = errors.New("this is a public key, not a private one")
	case a.fromExpanded == nil && form != Seed:
		err = fmt.Errorf("%s keys have only the form Seed", a.name)
	case a.fromExpanded == nil:
		info.Key = contents.seed
	case form == Expanded:
		info.Key, err = asn1.Marshal(contents.expanded)
	case form != Seed && form != Both:
		err = fmt.Errorf("there is no form %d", form)
	case contents.seed == nil:
		err = errors.New("the key has no seed, so its form must be Expanded")
	case form == Seed:
		info.Key, err = asn1.MarshalWithParams(contents.seed, seedTag)
	default:
		info.Key, err = asn1.Marshal(bothForms{contents.seed, contents.expanded})
	}
	if err != nil {
		return nil, err
	}
	return asn1.Marshal(info)
}

func parsePrivate(file []byte) (any, error) {
	der, err := toDER(file, privateLabel)
	if err != nil {
		return nil, err
	}
	var info privateKeyInfo
	if !unmarshal(der, &info, "") {
		return nil, malformed(der, "PKCS #8 private key")
	}
	a, err := find(info.Algorithm)
	if err != nil {
		return nil, err
	}
	hasPublic := info.Public.Bytes != nil
	if info.Version != 1 && (info.Version != 0 || hasPublic) {
		return nil, fmt.Errorf("the private key has the wrong version number, %d", info.Version)
	}
	isPEM := len(der) != len(file)
	if err := a.checkOldForm(info.Key, der, isPEM); err != nil {
		return nil, err
	}
	key, err := a.parseForms(info.Key)
	if err != nil {
		return nil, err
	}
	if hasPublic && (info.Public.BitLength%8 != 0 || !bytes.Equal(info.Public.Bytes, a.contents(key).public)) {
		return nil, errors.New("the attached public key does not belong to the private key")
	}
	return key, nil
}

func (a *algorithm) parseForms(der []byte) (any, error) {
	if a.fromExpanded == nil {
		return a.fromSeed(der)
	}
	var forms bothForms
	switch {
	case unmarshal(der, &forms.Seed, seedTag):
		return a.fromSeed(forms.Seed)
	case unmarshal(der, &forms.Expanded, ""):
		return a.fromExpanded(forms.Expanded)
	case !unmarshal(der, &forms, ""):
		return nil, errors.New("the private key is in none of the standard forms: seed, expanded or both")
	}
	key, err := a.fromSeed(forms.Seed)
	//assure:public The caller learns whether the key is valid.
	if err == nil && subtle.ConstantTimeCompare(a.contents(key).expanded, forms.Expanded) != 1 {
		return nil, errors.New("the expanded private key does not follow from the seed")
	}
	return key, err
}

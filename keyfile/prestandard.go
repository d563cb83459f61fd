package keyfile

import (
	"encoding/asn1"
	"fmt"
	"slices"
)

// oldAlgorithms has the arcs under which the forerunners of ML-KEM and ML-DSA were
// numbered. Some arcs served more than one version.
var oldAlgorithms = []struct {
	arc             asn1.ObjectIdentifier
	name, successor string
}{
	{asn1.ObjectIdentifier{1, 3, 6, 1, 4, 1, 2, 267, 7}, "Dilithium", "ML-DSA-65"},
	{asn1.ObjectIdentifier{1, 3, 6, 1, 4, 1, 2, 267, 11}, "Dilithium-AES", "ML-DSA-65"},
	{asn1.ObjectIdentifier{1, 3, 6, 1, 4, 1, 2, 267, 12}, "Dilithium or a draft of ML-DSA", "ML-DSA-65"},
	{asn1.ObjectIdentifier{1, 3, 6, 1, 4, 1, 2, 267, 8}, "Kyber", "ML-KEM-768"},
	{asn1.ObjectIdentifier{1, 3, 6, 1, 4, 1, 22554, 5, 6}, "Kyber or a draft of ML-KEM", "ML-KEM-768"},
}

// checkOldAlgorithm returns an error if oid is that of a forerunner.
func checkOldAlgorithm(oid asn1.ObjectIdentifier) error {
	for _, old := range oldAlgorithms {
		if len(oid) > len(old.arc) && slices.Equal(oid[:len(old.arc)], old.arc) {
			return fmt.Errorf("%w: its algorithm, %.60s, is %s, which does not interoperate with the standard; "+
				"make a new key with OpenSSL 3.5 or later: openssl genpkey -algorithm %s -out NEW",
				ErrUnsupported, oid, old.name, old.successor)
		}
	}
	return nil
}

// checkOldForm returns an error if key, the Key in the PKCS #8 structure der, is in a
// form from before the RFCs. Tags and lengths tell the forms apart, so the secret need
// not be looked at.
func (a *algorithm) checkOldForm(key, der []byte, isPEM bool) error {
	if a.fromExpanded == nil {
		return nil
	}
	var form string
	remedy := "convert it with OpenSSL 3.5 or later: openssl pkey -in OLD -out NEW"
	switch {
	case len(key) == a.size.seed:
		form = "a bare seed (bare-seed)"
	case len(key) == a.size.expanded:
		form = "a bare expanded key (bare-priv)"
	case isOctetString(key, a.size.expanded+a.size.public):
		form = "an expanded key with the public key appended (oqskeypair)"
	case isOctetString(key, a.size.seed):
		form = "a seed in an OCTET STRING (as BouncyCastle 1.79 writes)"
		remedy = "change the seed's tag, in a copy: " + retagCommand(der, isPEM)
	default:
		return nil
	}
	return fmt.Errorf("the %s private key is in a pre-standard form, %s; %s", a.name, form, remedy)
}

// isOctetString reports whether der is an OCTET STRING of so many bytes.
func isOctetString(der []byte, size int) bool {
	var contents []byte
	return unmarshal(der, &contents, "") && len(contents) == size
}

// retagCommand returns a shell command that turns a seed's OCTET STRING tag into [0].
// OpenSSL cannot convert that form, and a command that took the seed as an argument
// would show it to other processes.
func retagCommand(der []byte, isPEM bool) string {
	var outer asn1.RawValue
	_, _ = asn1.Unmarshal(der, &outer) // It has been parsed before.
	const versionSize, identifierSize, keyHeaderSize = 3, 13, 2
	tagAt := len(der) - len(outer.Bytes) + versionSize + identifierSize + keyHeaderSize

	copyAsDER := "cat OLD >NEW"
	if isPEM {
		copyAsDER = "openssl asn1parse -in OLD -noout -out NEW"
	}
	return fmt.Sprintf(`(umask 077 && %s && printf '\200' | dd of=NEW bs=1 seek=%d conv=notrunc)`, copyAsDER, tagAt)
}

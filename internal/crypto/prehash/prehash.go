// Package prehash names the hash functions of HashML-DSA and HashSLH-DSA (FIPS 204,
// section 5.4, and FIPS 205, section 10.2.2), and formats a digest for signing.
package prehash

import (
	"crypto"
	"fmt"
)

// Package crypto has no names for these. The values are far above its own.
const (
	SHAKE128 crypto.Hash = 0x1000 + iota // with 32 bytes of output
	SHAKE256                             // with 64 bytes of output
)

// A Function is a hash that may come before signing.
type Function struct {
	Hash crypto.Hash
	Name string // as NIST's ACVP spells it
	Size int    // of a digest, in bytes
}

// Functions are in the order of their object identifiers, from 2.16.840.1.101.3.4.2.1 on.
var Functions = [...]Function{
	{crypto.SHA256, "SHA2-256", 32},
	{crypto.SHA384, "SHA2-384", 48},
	{crypto.SHA512, "SHA2-512", 64},
	{crypto.SHA224, "SHA2-224", 28},
	{crypto.SHA512_224, "SHA2-512/224", 28},
	{crypto.SHA512_256, "SHA2-512/256", 32},
	{crypto.SHA3_224, "SHA3-224", 28},
	{crypto.SHA3_256, "SHA3-256", 32},
	{crypto.SHA3_384, "SHA3-384", 48},
	{crypto.SHA3_512, "SHA3-512", 64},
	{SHAKE128, "SHAKE-128", 32},
	{SHAKE256, "SHAKE-256", 64},
}

// hashAlgorithms is the DER of those identifiers, without its last byte.
const hashAlgorithms = "\x06\x09\x60\x86\x48\x01\x65\x03\x04\x02"

// Encode returns the DER of the hash's object identifier, and then the digest. What is
// signed is 1 ‖ len(context) ‖ context ‖ that. The error names no package.
func Encode(hash crypto.Hash, digest []byte) ([]byte, error) {
	for i, f := range Functions {
		if f.Hash != hash {
			continue
		}
		if len(digest) != f.Size {
			return nil, fmt.Errorf("a digest of %s has %d bytes, not %d", f.Name, f.Size, len(digest))
		}
		return append(append([]byte(hashAlgorithms), byte(i+1)), digest...), nil
	}
	return nil, fmt.Errorf("%s is no pre-hash: use SHA-2, SHA-3 or SHAKE", Name(hash))
}

// Name returns a hash's name, for messages.
func Name(hash crypto.Hash) string {
	for _, f := range Functions {
		if f.Hash == hash {
			return f.Name
		}
	}
	return hash.String()
}

// Allow returns an error unless a key may be used with a hash, where 0 stands for the
// pure form. only is the one hash that the key is for, or 0 if it is for any use.
func Allow(only, hash crypto.Hash) error {
	if only != 0 && hash != only {
		return fmt.Errorf("the key is only for messages that are pre-hashed with %s", Name(only))
	}
	return nil
}

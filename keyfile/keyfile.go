// Package keyfile reads and writes the keys of packages mlkem, mldsa, slhdsa and xwing in
// the files that OpenSSL and other software use: PKIX (SubjectPublicKeyInfo) for public
// keys and PKCS #8 for private ones, each as DER or PEM. The formats are those of
// RFC 9935 for ML-KEM, RFC 9881 for ML-DSA, RFC 9909 for SLH-DSA, and
// draft-connolly-cfrg-xwing-kem for X-Wing.
//
// # Types
//
// As in crypto/x509, a key is passed as any. For N in 512, 768 and 1024:
//
//	public            *mlkem.EncapsulationKeyN          *mldsa.PublicKey           *slhdsa.PublicKey   *xwing.EncapsulationKey
//	private           *mlkem.DecapsulationKeyN          *mldsa.PrivateKey          *slhdsa.PrivateKey  *xwing.DecapsulationKey
//	private, no seed  *mlkem.ExpandedDecapsulationKeyN  *mldsa.ExpandedPrivateKey
//
// Which private type a file gives depends on its [Form]. To take either, assert
// [crypto.Decapsulator] or [crypto.Signer].
//
// # Keys for pre-hashed messages
//
// HashML-DSA and HashSLH-DSA have object identifiers of their own, each of which names one
// hash. A file with one of those gives a key of the set's PreHashOnly parameters, which
// refuses to sign or verify in any other way, and such a key is written with it again.
//
// # Reading
//
// The Parse functions tell DER from PEM themselves. PEM may have any line endings,
// indentation, a byte-order mark (UTF-8 or UTF-16), and other text or other kinds of
// block around it, but only one key of the kind asked for. Encrypted keys and
// certificates are not read. Nor are keys from before the standards: the error says
// which form a file has, and gives a command that converts or replaces it.
//
// Under GODEBUG=fips140=only, reading or writing any of these keys is an error.
//
// No branch or memory address depends on a private key's bytes, in base64 either.
package keyfile

import (
	"crypto/subtle"
	"encoding/asn1"
	"errors"
	"fmt"
)

// MaxSize is the size of the largest file that is read, in bytes.
const MaxSize = 1 << 20

// ErrUnsupported is wrapped by the error for a PKIX or PKCS #8 file of another
// algorithm, or a key of another type, which crypto/x509 may be able to handle.
var ErrUnsupported = errors.New("not an ML-KEM, ML-DSA, SLH-DSA or X-Wing key")

// inPackage says where an error comes from.
func inPackage[T any](value T, err error) (T, error) {
	if err != nil {
		var none T
		return none, fmt.Errorf("keyfile: %w", err)
	}
	return value, nil
}

// An identifier is X.509's AlgorithmIdentifier.
type identifier struct {
	Algorithm  asn1.ObjectIdentifier
	Parameters asn1.RawValue `asn1:"optional"`
}

// unmarshal reports whether der is exactly the encoding of a T. encoding/asn1
// alone would let bytes follow it, or follow the last field of a sequence.
func unmarshal[T any](der []byte, value *T, options string) bool {
	if _, err := asn1.UnmarshalWithParams(der, value, options); err != nil {
		return false
	}
	again, err := asn1.MarshalWithParams(*value, options)
	//assure:public The caller learns whether the key is valid.
	return err == nil && subtle.ConstantTimeCompare(again, der) == 1
}

func bitString(b []byte) asn1.BitString { return asn1.BitString{Bytes: b, BitLength: 8 * len(b)} }

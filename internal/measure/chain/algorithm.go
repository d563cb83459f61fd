package chain

import (
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An algorithm is how certificates name a scheme's keys and its signatures.
type algorithm struct {
	scheme         string
	key, signature pkix.AlgorithmIdentifier
}

var (
	oidRSA   = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 1}
	oidECDSA = asn1.ObjectIdentifier{1, 2, 840, 10045, 4}
)

// algorithms has every scheme but RSA, whose keys may have any size.
var algorithms = func() []algorithm {
	list := []algorithm{
		ecdsaAlgorithm("ecdsa-p256", 2, 1, 2, 840, 10045, 3, 1, 7),
		ecdsaAlgorithm("ecdsa-p384", 3, 1, 3, 132, 0, 34),
		ecdsaAlgorithm("ecdsa-p521", 4, 1, 3, 132, 0, 35),
		plainAlgorithm("ed25519", 1, 3, 101, 112),
	}
	// NIST numbers these in a row (RFC 9881 and RFC 9909).
	nist := []string{"ml-dsa-44", "ml-dsa-65", "ml-dsa-87"}
	for _, hash := range []string{"sha2", "shake"} {
		for _, set := range []string{"128s", "128f", "192s", "192f", "256s", "256f"} {
			nist = append(nist, "slh-dsa-"+hash+"-"+set)
		}
	}
	for i, scheme := range nist {
		list = append(list, plainAlgorithm(scheme, 2, 16, 840, 1, 101, 3, 4, 3, 17+i))
	}
	// Falcon has only the Open Quantum Safe project's experimental numbers.
	return append(list, plainAlgorithm("falcon-512", 1, 3, 9999, 3, 11), plainAlgorithm("falcon-1024", 1, 3, 9999, 3, 14))
}()

func plainAlgorithm(scheme string, oid ...int) algorithm {
	id := pkix.AlgorithmIdentifier{Algorithm: oid}
	return algorithm{scheme, id, id}
}

func ecdsaAlgorithm(scheme string, hash int, curve ...int) algorithm {
	parameters, _ := asn1.Marshal(asn1.ObjectIdentifier(curve)) // The curves' OIDs are valid.
	return algorithm{
		scheme:    scheme,
		key:       pkix.AlgorithmIdentifier{Algorithm: []int{1, 2, 840, 10045, 2, 1}, Parameters: asn1.RawValue{FullBytes: parameters}},
		signature: pkix.AlgorithmIdentifier{Algorithm: slices.Concat(oidECDSA, []int{3, hash})},
	}
}

// Schemes returns the schemes that certificates can be issued with, and RSA in its usual sizes.
func Schemes() []string {
	var schemes []string
	for _, a := range algorithms {
		if a.scheme == "ed25519" {
			schemes = append(schemes, "rsa-2048", "rsa-3072", "rsa-4096")
		}
		schemes = append(schemes, a.scheme)
	}
	return schemes
}

// RSABits returns the size of an RSA scheme's modulus, or 0 for any other scheme.
func RSABits(scheme string) int {
	size, isRSA := strings.CutPrefix(scheme, "rsa-")
	bits, err := strconv.Atoi(size)
	if !isRSA || err != nil {
		return 0
	}
	return bits
}

func algorithmOf(scheme string) (algorithm, bool) {
	if RSABits(scheme) > 0 {
		const encryption, withSHA256 = 1, 11
		return algorithm{
			scheme:    scheme,
			key:       pkix.AlgorithmIdentifier{Algorithm: slices.Concat(oidRSA, []int{encryption}), Parameters: asn1.NullRawValue},
			signature: pkix.AlgorithmIdentifier{Algorithm: slices.Concat(oidRSA, []int{withSHA256}), Parameters: asn1.NullRawValue},
		}, true
	}
	i := slices.IndexFunc(algorithms, func(a algorithm) bool { return a.scheme == scheme })
	if i < 0 {
		return algorithm{}, false
	}
	return algorithms[i], true
}

func isUnder(oid, arc asn1.ObjectIdentifier) bool {
	return len(oid) > len(arc) && oid[:len(arc)].Equal(arc)
}

func keyScheme(info publicKeyInfo) string {
	id := info.Algorithm
	if isUnder(id.Algorithm, oidRSA) {
		if key, err := x509.ParsePKCS1PublicKey(info.Key.Bytes); err == nil {
			return fmt.Sprint("rsa-", key.N.BitLen())
		}
	}
	for _, a := range algorithms {
		if a.key.Algorithm.Equal(id.Algorithm) && slices.Equal(a.key.Parameters.FullBytes, id.Parameters.FullBytes) {
			return a.scheme
		}
	}
	return id.Algorithm.String()
}

// signatureScheme tells the size of an RSA or ECDSA issuer's key from that of the
// signature, as the algorithm names only the hash.
func signatureScheme(c signedCertificate) string {
	const longestP256, longestP384 = 72, 104
	oid, size := c.Algorithm.Algorithm, len(c.Signature.Bytes)
	switch {
	case isUnder(oid, oidRSA):
		return fmt.Sprint("rsa-", 8*size)
	case isUnder(oid, oidECDSA) && size <= longestP256:
		return "ecdsa-p256"
	case isUnder(oid, oidECDSA) && size <= longestP384:
		return "ecdsa-p384"
	case isUnder(oid, oidECDSA):
		return "ecdsa-p521"
	}
	for _, a := range algorithms {
		if a.signature.Algorithm.Equal(oid) {
			return a.scheme
		}
	}
	return oid.String()
}

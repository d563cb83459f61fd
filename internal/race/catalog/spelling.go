package catalog

import (
	"slices"
	"strings"
)

// synonyms turns the words of SEC 2, X9.62, SSH, ASN.1 modules and liboqs into the catalog's.
var synonyms = strings.NewReplacer(
	"secp160r1", "p160", "secp192r1", "p192", "secp224r1", "p224", "secp256r1", "p256", "secp384r1", "p384", "secp521r1", "p521",
	"prime192v1", "p192", "prime256v1", "p256", "nistp", "p", "curvep", "p", "curve25519", "x25519",
	"idalgmlkem", "mlkem", "idmldsa", "mldsa", "idslhdsa", "slhdsa", "slhdsapure", "slhdsa")

// Spelling returns what the usual spellings of a scheme's or a family's name have
// in common: SecP256r1MLKEM768 and p256-ml-kem-768 give the same. A curve alone
// stands for ECDH on it, as in TLS.
func Spelling(name string) string {
	spelling := synonyms.Replace(Letters(name))
	if slices.Contains([]string{"p256", "p384", "p521"}, spelling) {
		return "ecdh" + spelling
	}
	return spelling
}

package lineup

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/race/catalog"
)

func TestSchemesAnswerToTheirUsualSpellings(t *testing.T) {
	const mlkems = "ml-kem-512 ml-kem-768 ml-kem-1024"
	for pattern, want := range map[string]string{
		"X25519MLKEM768": "x25519-ml-kem-768", "SecP256r1MLKEM768": "p256-ml-kem-768", "SecP384r1MLKEM1024": "p384-ml-kem-1024",
		"mldsa44": "ml-dsa-44", "id-ml-dsa-65": "ml-dsa-65", "ML_KEM_768": "ml-kem-768", "ML-KEM 512": "ml-kem-512", "XWing": "x-wing",
		"P-256": "ecdh-p256", "prime256v1": "ecdh-p256", "secp384r1": "ecdh-p384", "nistp521": "ecdh-p521", "CurveP256": "ecdh-p256",
		"ecdsa_secp256r1": "ecdsa-p256", "Curve25519": "x25519", "RSA2048": "rsa-2048", "New Hope": "newhope",
		"MLKEM": mlkems, "ML_KEM_*": mlkems, "ml-kem-*": mlkems, "ml-kem-7??": "ml-kem-768",
		// These are other schemes, or none.
		"Kyber768": "", "MLKEM768X25519": "", "secp256k1": "", "-": "", "": "", "_*": "", "mlkem[768]": "",
	} {
		schemes, err := newLineup().Schemes([]string{pattern})
		var names []string
		for _, s := range schemes {
			names = append(names, s.Name)
		}
		if got := strings.Join(names, " "); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q and the error %v, want %q", pattern, got, err, want)
		}
	}
}

func TestNoTwoSchemesShareASpelling(t *testing.T) {
	names := map[string]string{}
	for _, entry := range catalog.Entries() {
		spelling := catalog.Spelling(entry.Name)
		if other, taken := names[spelling]; taken {
			t.Errorf("%s and %s are both %s", entry.Name, other, spelling)
		}
		names[spelling] = entry.Name
	}
}

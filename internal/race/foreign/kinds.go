package foreign

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/lazy"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/boring"
	"github.com/keyrace/keyrace/internal/race/peer/gmp"
	"github.com/keyrace/keyrace/internal/race/peer/lib25519"
	"github.com/keyrace/keyrace/internal/race/peer/liboqs"
	"github.com/keyrace/keyrace/internal/race/peer/openssl"
	"github.com/keyrace/keyrace/internal/race/peer/pqcp"
	"github.com/keyrace/keyrace/internal/race/peer/wolfssl"
)

// A Kind is a library that has an adapter.
type Kind struct {
	// Name is its impl name, and Advice says how to get it.
	Name, Advice string
	// symbols are functions, any of which tells it from the kinds after it.
	symbols []string
	// uses matches every symbol that its adapter may ask for. Only those are taken from an archive.
	uses func() *regexp.Regexp
	// A kind that is sought on the system is called libSTEM, with one of the versions; "" stands for no version.
	stem     string
	versions []string
	// families begin the names of those of its schemes that the catalog does not have.
	families []string
	// load returns the library's version and code, in the same order every time. A
	// scheme with no Kind is just a name, and is left out unless the catalog has it.
	load func(dynlib.Library) (version string, impls []bench.Implementation, err error)
}

// libcrypto matches the functions that are used of OpenSSL and its forks.
var libcrypto = lazy.Regexp(`^(EVP|EC|ECDH|ECDSA|BN|RAND|ERR|OSSL|OpenSSL|OPENSSL|CRYPTO|X25519|ED25519|XWING|SLHDSA|awslc|ML(KEM|DSA)\d+|SHA\d+)(_|$)`)

// Kinds lists each library before any that it may depend on or hold a copy of, because
// the symbols of those are found in it too, and each fork before its original.
var Kinds = []Kind{{
	Name: "liboqs", symbols: []string{"OQS_KEM_new"}, uses: lazy.Regexp(`^OQS_`), load: liboqs.Load,
	stem: "oqs", versions: []string{"", "12", "11", "10", "9", "8", "7", "6", "5", "4", "3"},
	families: []string{
		"bike", "classic-mceliece", "cross", "dilithium", "efrodokem", "falcon", "hqc", "kyber", "mayo", "mqom",
		"ntru-hps", "ntru-hrss", "ov", "snova", "sntrup", "sphincs", "uov",
	},
	Advice: "build github.com/open-quantum-safe/liboqs with cmake -DBUILD_SHARED_LIBS=ON, " +
		"then install it or name it with --lib",
}, {
	Name: "wolfssl", symbols: []string{"wolfCrypt_Init"}, load: wolfssl.Load,
	uses:   lazy.Regexp(`^(wolfCrypt_Init|wolfSSL_lib_version|wc_Sha\d+Hash)$|^wc_(rng|MlKemKey|MlDsaKey|SlhDsaKey|curve25519|ed25519|ecc)_`),
	Advice: "build github.com/wolfSSL/wolfssl, and name its libwolfssl with --lib",
}, {
	Name: "lib25519", symbols: []string{"lib25519_dh_x25519"}, uses: lazy.Regexp(`^lib25519_(dh_x25519|sign_ed25519)(_keypair|_open)?$`),
	load:   lib25519.Load,
	Advice: "build lib25519.cr.yp.to, and name its lib25519 with --lib",
}, {
	Name: "mlkem-native", uses: lazy.Regexp(`^PQCP_MLKEM_NATIVE_MLKEM\d+_(keypair|enc|dec)$`), load: pqcp.LoadMLKEM,
	symbols: []string{"PQCP_MLKEM_NATIVE_MLKEM512_dec", "PQCP_MLKEM_NATIVE_MLKEM768_dec", "PQCP_MLKEM_NATIVE_MLKEM1024_dec"},
	Advice:  "build github.com/pq-code-package/mlkem-native, and name its libmlkem.a with --lib",
}, {
	Name: "mldsa-native", uses: lazy.Regexp(`^PQCP_MLDSA_NATIVE_MLDSA\d+_(keypair|signature|verify)$`), load: pqcp.LoadMLDSA,
	symbols: []string{"PQCP_MLDSA_NATIVE_MLDSA44_verify", "PQCP_MLDSA_NATIVE_MLDSA65_verify", "PQCP_MLDSA_NATIVE_MLDSA87_verify"},
	Advice:  "build github.com/pq-code-package/mldsa-native, and name its libmldsa.a with --lib",
}, {
	Name: "aws-lc", symbols: []string{"awslc_api_version_num"}, uses: libcrypto, load: boring.LoadAWSLC,
	Advice: "build github.com/aws/aws-lc, and name its libcrypto with --lib",
}, {
	Name: "boringssl", symbols: []string{"CRYPTO_has_asm"}, uses: libcrypto, load: boring.LoadBoringSSL,
	Advice: "build github.com/google/boringssl, and name its libcrypto with --lib",
}, {
	// macOS ends a process that loads its own libcrypto, which has no version.
	Name: "openssl", symbols: []string{"EVP_PKEY_new"}, uses: libcrypto, load: openssl.Load,
	stem: "crypto", versions: []string{"4", "3"},
	Advice: "install OpenSSL 3 or 4 (apt install libssl3, brew install openssl), " +
		"or name a libcrypto with --lib; ML-KEM needs 3.5",
}, {
	Name: "gmp", symbols: []string{"__gmpz_powm"}, uses: lazy.Regexp(`^__gmp(z_|_version)`), load: gmp.Load,
	stem: "gmp", versions: []string{"10"},
	Advice: "install GMP (apt install libgmp10, brew install gmp), or name it with --lib",
}}

// OnSystem reports whether the kind joins a race unasked, if the system has it.
func (k Kind) OnSystem() bool { return k.stem != "" }

// identify returns the kind of a library, and the symbol that shows it.
func identify(has func(symbol string) bool) (Kind, string, error) {
	for _, kind := range Kinds {
		if i := slices.IndexFunc(kind.symbols, has); i >= 0 {
			return kind, kind.symbols[i], nil
		}
	}
	return Kind{}, "", errNoAdapter
}

// Provider returns the library that has a scheme or a family which the catalog does not, and that family.
func Provider(pattern string) (kind Kind, family string) {
	name, _, _ := strings.Cut(pattern, "*")
	for _, kind := range Kinds {
		for _, family := range kind.families {
			if inFamily(name, family) {
				return kind, family
			}
		}
	}
	return Kind{}, ""
}

// inFamily reports whether a name is a family's, or goes on from it with a number or another word.
func inFamily(name, family string) bool {
	if rest, found := strings.CutPrefix(name, family); found && rest != "" && !unicode.IsLetter(rune(rest[0])) {
		return true
	}
	return strings.TrimRight(catalog.Letters(name), "0123456789") == catalog.Letters(family)
}

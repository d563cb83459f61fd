// Package boring races BoringSSL and its fork AWS-LC. They share their functions for
// elliptic curves, and each has its own for the post-quantum schemes. Only functions of
// the public headers are used.
package boring

import (
	"maps"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

// LoadBoringSSL returns the library's code. It tells no version.
func LoadBoringSSL(library dynlib.Library) (version string, impls []bench.Implementation, err error) {
	return "", load(library, addStructKEMs, addXWing, addStructSigners, addSLHDSA), nil
}

// LoadAWSLC returns the library's version and its code.
func LoadAWSLC(library dynlib.Library) (version string, impls []bench.Implementation, err error) {
	var c struct{ OpenSSL_version dynlib.Func }
	if library.Bind(&c) == nil {
		version = c.OpenSSL_version.Call(0).Text()
	}
	// Some releases give "OpenSSL 1.1.1 (compatible; AWS-LC 1.2.3)".
	if start := strings.Index(version, "AWS-LC"); start >= 0 {
		version = strings.TrimSuffix(version[start:], ")")
	}
	return version, load(library, addEVPKEMs, addEVPSigners), nil
}

// A family adds those of its schemes that the library has.
type family func(clib.Code, dynlib.Library)

func load(library dynlib.Library, own ...family) []bench.Implementation {
	// Older releases look at the CPU here, and use no assembly until they have.
	var c struct{ CRYPTO_library_init dynlib.Func }
	if library.Bind(&c) == nil {
		c.CRYPTO_library_init.Call()
	}
	code := clib.Code{}
	for _, add := range append(own, addX25519, addEd25519, addCurves) {
		add(code, library)
	}
	maps.Copy(code, code.Hybrids())
	return code.List()
}

package foreign_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/foreign"
	"github.com/keyrace/keyrace/internal/race/peer"
	"github.com/keyrace/keyrace/internal/testenv"
)

// interoperate runs a race's checks, and times next to nothing. Each of a library's
// schemes that the catalog has must agree both ways with all the Go code for it, and
// each power must be math/big's. The library must have the schemes in required.
func interoperate(t *testing.T, library []bench.Implementation, required ...string) {
	interoperateIn(t, []string{"exp"}, library, required...)
}

// interoperateIn also runs some ops, which reuse their parties, on the library's code.
func interoperateIn(t *testing.T, ops []string, library []bench.Implementation, required ...string) {
	var impls []bench.Implementation
	goCode := append(catalog.OwnImplementations(), peer.Implementations(catalog.Schemes())...)
	others := map[string]int{}
	for _, impl := range library {
		entry, ok := catalog.Match(impl.Scheme)
		// These take seconds to sign. Package interop checks them.
		slow := entry.Family == "slh-dsa" && strings.HasSuffix(entry.Name, "s")
		if ok && !slow {
			impl.Scheme, impl.Timer = entry.Scheme, nil
			impls = append(impls, impl)
			others[entry.Name] = 0
		}
	}
	for _, impl := range goCode {
		if _, shared := others[impl.Scheme.Name]; shared && impl.Dialect == "" && impl.Scheme.Kind != bench.KindArithmetic {
			impls = append(impls, impl)
			others[impl.Scheme.Name]++
		}
	}
	idle := bench.Op{Name: "idle", Prepare: func() (func() error, error) { return func() error { return nil }, nil }}
	for i := range impls {
		impls[i].Ops = append(slices.Clip(impls[i].Ops), idle)
		impls[i].Race = []string{idle.Name}
		if impls[i].Name == library[0].Name {
			impls[i].Race = append(impls[i].Race, ops...)
		}
	}
	results, err := bench.Run(t.Context(), impls, bench.Options{Rounds: 1, Time: time.Microsecond})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range results.Results {
		if row.Error != "" || len(row.CheckedWith) != others[row.Scheme] {
			t.Errorf("%s agrees with %q, of %d others: %s", row.ID, row.CheckedWith, others[row.Scheme], row.Error)
		}
	}
	for _, scheme := range required {
		if !slices.ContainsFunc(results.Schemes, func(s bench.Scheme) bool { return s.Name == scheme }) {
			t.Errorf("%s was not checked", scheme)
		}
	}
}

func TestNamedLibrariesInteroperate(t *testing.T) {
	for variable, required := range map[string][]string{
		"KEYRACE_OPENSSL4": {"ml-kem-512", "x25519-ml-kem-768", "p256-ml-kem-768", "p384-ml-kem-1024", "ml-dsa-87", "slh-dsa-sha2-128f", "ecdh-p521"},
		"KEYRACE_LIBOQS":   {"ml-kem-768", "ml-dsa-44", "frodokem-640-aes"},
	} {
		t.Run(variable, func(t *testing.T) {
			if os.Getenv(variable) == "" || foreign.Unavailable() != nil || testing.Short() {
				t.Skipf("needs %s, a build that loads libraries, and a full run", variable)
			}
			interoperate(t, testenv.Must(foreign.Open(os.Getenv(variable))), required...)
		})
	}
}

// These run wherever the system has the library, so they keep to quick schemes.
func TestSystemLibrariesInteroperate(t *testing.T) {
	for name, schemes := range map[string][]string{
		"openssl": {"rsa-1024", "dh-512", "dh-1024-fixed", "ffdhe2048", "dsa-1024", "dsa-2048", "modexp-512", "modexp-2048"},
		"gmp":     {"modexp-512", "modexp-2048"},
	} {
		t.Run(name, func(t *testing.T) {
			library, err := foreign.Find(name)
			if err != nil || library == nil || testing.Short() {
				t.Skip("needs the system's library, and a full run; error:", err)
			}
			library = slices.DeleteFunc(library, func(impl bench.Implementation) bool { return !slices.Contains(schemes, impl.Scheme.Name) })
			interoperate(t, library, schemes...)
		})
	}
}

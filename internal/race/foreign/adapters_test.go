package foreign_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/race/foreign"
	"github.com/keyrace/keyrace/internal/race/linker"
	"github.com/keyrace/keyrace/internal/testenv"
)

func schemesOf(impls []bench.Implementation) (names []string) {
	for _, impl := range impls {
		names = append(names, impl.Scheme.Name)
	}
	return names
}

// The stand-ins in testdata have each library's functions, over OpenSSL.
func TestStandInsInteroperate(t *testing.T) {
	libcrypto := os.Getenv("KEYRACE_OPENSSL4")
	if _, err := exec.LookPath("cc"); err != nil || libcrypto == "" || foreign.Unavailable() != nil || testing.Short() {
		t.Skip("needs cc, KEYRACE_OPENSSL4 with ../include beside it, a build that loads libraries, and a full run")
	}
	folder := t.TempDir()
	compile := func(output string, arguments ...string) string {
		output = filepath.Join(folder, output)
		if messages, err := exec.CommandContext(t.Context(), "cc", append(arguments, "-fPIC", "-o", output)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, messages)
		}
		return output
	}
	backend := compile("backend.o", "-c", "testdata/backend.c", "-DLIBCRYPTO="+strconv.Quote(libcrypto), "-I", filepath.Dir(libcrypto)+"/../include")
	files := map[string]string{}
	for name, want := range map[string]string{
		"aws-lc":       "ml-dsa-65 ml-kem-768",
		"boringssl":    "ml-dsa-65 ml-kem-768 slh-dsa-sha2-128f x-wing x25519 x25519-ml-kem-768",
		"wolfssl":      "ml-dsa-65 ml-kem-768 slh-dsa-sha2-128f",
		"lib25519":     "ed25519 x25519",
		"mlkem-native": "ml-kem-768",
		"mldsa-native": "ml-dsa-44 ml-dsa-87",
	} {
		files[name] = compile(name+".so", "-shared", "testdata/"+name+".c", backend, "-ldl")
		t.Run(name, func(t *testing.T) {
			library := testenv.Must(foreign.Open(files[name]))
			if got := strings.Join(schemesOf(library), " "); library[0].Name != name || got != want {
				t.Errorf("it is taken for %s, with %s", library[0].Name, got)
			}
			if name == "aws-lc" && library[0].Version != "AWS-LC 0.0.1" {
				t.Errorf("its version is %q", library[0].Version)
			}
			interoperateIn(t, ops.Standard(), library)
		})
	}
	t.Run("pair", func(t *testing.T) {
		pair := testenv.Must(foreign.OpenHybrids([]string{files["mlkem-native"], files["lib25519"]}))
		interoperateIn(t, ops.Standard(), pair, "x25519-ml-kem-768")
	})
}

func TestRealLibrariesInteroperate(t *testing.T) {
	files := filepath.SplitList(os.Getenv("KEYRACE_LIBRARIES"))
	if len(files) == 0 || foreign.Unavailable() != nil || testing.Short() {
		t.Skip("needs KEYRACE_LIBRARIES, a build that loads libraries, and a full run")
	}
	// Every build of these has them.
	required := map[string][]string{
		"aws-lc":    {"x25519", "ed25519", "ecdh-p384", "ecdsa-p256"},
		"boringssl": {"x25519", "ed25519", "ecdh-p384", "ecdsa-p256"},
		"wolfssl":   {"ecdh-p256", "ecdsa-p256"},
		"lib25519":  {"x25519", "ed25519"},
	}
	var l linker.Linker
	defer l.Close()
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			if linker.IsArchive(file) {
				file = testenv.Must(foreign.LinkArchive(t.Context(), &l, file))
			}
			// SLH-DSA's small signatures take seconds to make.
			library := slices.DeleteFunc(testenv.Must(foreign.Open(file)), func(impl bench.Implementation) bool {
				return strings.HasPrefix(impl.Scheme.Name, "slh-dsa") && strings.HasSuffix(impl.Scheme.Name, "s")
			})
			t.Log(library[0].Name, "has", schemesOf(library))
			interoperateIn(t, ops.Standard(), library, required[library[0].Name]...)
		})
	}
}

func TestProvider(t *testing.T) {
	for pattern, want := range map[string]string{
		"falcon": "falcon", "falcon512": "falcon", "falcon-padded-512": "falcon", "falcon*": "falcon", "hqc-1": "hqc",
		"classic_mceliece": "classic-mceliece", "sphincs+-sha2-128f-simple": "sphincs", "ov-is": "ov",
		"overture": "", "mayonnaise": "", "ml-kem-769": "", "*": "",
	} {
		if kind, family := foreign.Provider(pattern); family != want || (kind.Name == "liboqs") != (want != "") {
			t.Errorf("%s is of the family %q in %q", pattern, family, kind.Name)
		}
	}
}

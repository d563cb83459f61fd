package submission

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/testenv"
)

var fitName = regexp.MustCompile(`^[\pL\pN._+-]+$`)

// FuzzFolder checks what is read from a folder before anything is compiled. The
// folder lies as in PQClean and in SUPERCOP.
func FuzzFolder(f *testing.F) {
	f.Add("#define PQCLEAN_A_CRYPTO_PUBLICKEYBYTES 1\nint PQCLEAN_A_crypto_kem_keypair();", `#include "fips202.h"`+"\n#include \"sub/b.c\"",
		"claimed-nist-level: 3\r\nnistkat-sha256: 'ab'\n", "", "My KEM/1")
	f.Add("#define CRYPTO_NAMESPACE(s) x_##s", "#include <vector>\nint main(void);", "claimed-nist-level: -1\nnistkat-rng: shake", "amd64 aarch64 x86", "\xff")
	f.Add("#define K 2\n#if K == 1\n#define CRYPTO_BYTES 1\n#elif K == 2\n#define CRYPTO_BYTES 2\n#endif", "", "", "", "")
	suite := f.TempDir()
	dir := filepath.Join(suite, "crypto_kem", "a", "ref")
	put := func(t testing.TB, path, text string) {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for _, path := range []string{suite + "/common/fips202.h", suite + "/common/fips202.c", dir + "/sub/b.c"} {
		put(f, path, "")
	}
	testenv.Fuzz(f, func(t *testing.T, header, source, meta, architectures, name string) {
		for path, text := range map[string]string{apiHeader: header, "a.c": source, "../META.yml": meta, "architectures": architectures} {
			put(t, filepath.Join(dir, path), text)
		}
		folder, err := readFolder(dir, nil)
		if err != nil {
			if !strings.Contains(err.Error(), "this machine is") {
				t.Error(err)
			}
			return
		}
		sources := slices.Sorted(slices.Values(slices.Concat(folder.ranks[:]...)))
		if !slices.Contains(sources, filepath.Join(dir, "a.c")) || len(slices.Compact(slices.Clone(sources))) != len(sources) {
			t.Errorf("the ranks are %q", folder.ranks)
		}
		b := &attempt{Builder: new(Builder), folder: folder, api: api{expanded: header}}
		for _, warning := range b.parameterSetWarnings(&object{inputs: []string{filepath.Join(dir, apiHeader)}}) {
			if !strings.Contains(header, "==") {
				t.Errorf("a header that compares nothing gives the warning %q", warning)
			}
		}
		for _, k := range b.likelyKinds(api{expanded: header}) {
			if glue := b.glueSource(api{prefix: sizePrefix(header), expanded: header}, k, ""); strings.Contains(glue, "%!") {
				t.Errorf("the glue is %s", glue)
			}
		}
		p := &Program{folder: folder, record: record{Facts: facts{Name: name}}}
		if s := p.Scheme(); !fitName.MatchString(s.Name) || s.NISTLevel < 0 || s.NISTLevel > 5 {
			t.Errorf("the scheme is %+v", s)
		}
		if digest := p.PublishedDigest(); !strings.Contains(meta, digest) {
			t.Errorf("the digest is %q", digest)
		}
	})
}

// FuzzToolOutput checks the readers of what the compiler, the linker and nm print.
func FuzzToolOutput(f *testing.F) {
	f.Add("/d/a.c:1:10: fatal error: gmp.h: No such file or directory\n")
	f.Add("a.c:2: error: 'N' undeclared\na.c:3: error: #error no\ncc1plus")
	f.Add("a.c:1:10: fatal error: params-SET.h: No such file or directory\n")
	f.Add("ld: cannot find -lntl\n")
	f.Add("a.c: undefined reference to `f(int)'\n")
	f.Add("error " + strings.Repeat("世界x", maxQuoted))
	f.Add("/w/1.o: /my\\ code/a.c \\\n b\\#$$.h\n")
	f.Add("f U\nf T 0 1\ng C 4\ng W\n")
	testenv.Fuzz(f, func(t *testing.T, output string) {
		b, failure := &attempt{folder: &folder{dir: "/d", texts: map[string]string{"/d/a.c": "f"}}, work: "/w"}, errors.New("exit status 1")
		b.outside = func() []outsideFile { return []outsideFile{{path: "/e/params-b.h"}} }
		for _, err := range []error{
			b.explain(output, failure), b.explainLink(output, failure, nil, nil),
			b.explainLink(output, failure, nil, []*object{{source: "/d/a.c", err: failure}}),
		} {
			if err == nil || utf8.ValidString(output) && !utf8.ValidString(err.Error()) {
				t.Errorf("the explanation is %q", err)
			}
		}
		if files := prerequisites(output); slices.Contains(files, "") {
			t.Errorf("the prerequisites are %q", files)
		}
		objects := []*object{{}, {}, {}}
		for i, o := range objects {
			o.takeSymbols(output[i*len(output)/3:])
		}
		chosen, _, err := b.choose(objects[:1], objects[1:])
		if err == nil && (chosen[0] != objects[0] || len(chosen) > len(objects)) {
			t.Errorf("%d of %d objects were chosen", len(chosen), len(objects))
		}
	})
}

// FuzzFacts checks the reader of what a built program says of itself.
func FuzzFacts(f *testing.F) {
	f.Add("0", "800", "32")
	f.Add("3", "800", "32")
	f.Add("2", "-1", "18446744073709551615")
	f.Fuzz(func(t *testing.T, kind, size, other string) {
		got, err := parseFacts([]string{kind, "-", size, size, size, other})
		if err == nil && (ops.Steps(got.Kind) == nil || min(got.Public, got.Other) < 0 || max(got.Public, got.Other) > maxBytes) {
			t.Errorf("the facts are %+v", got)
		}
	})
}

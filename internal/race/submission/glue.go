package submission

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/lazy"
)

// A kind is one of NIST's three interfaces.
type kind struct {
	bench.Kind
	// stem begins the names of its functions.
	stem string
}

// kinds are in the order of glue.h.
var kinds = []kind{{bench.KindKEM, "crypto_kem"}, {bench.KindEncryption, "crypto_encrypt"}, {bench.KindSignature, "crypto_sign"}}

func (k kind) prototypes(prefix string) string {
	const out, in = "unsigned char *", "const unsigned char *"
	name := "int " + prefix + k.stem
	text := name + "_keypair(" + out + ", " + out + ");\n"
	if k.Kind == bench.KindKEM {
		return text + name + "_enc(" + out + ", " + out + ", " + in + ");\n" + name + "_dec(" + out + ", " + in + ", " + in + ");\n"
	}
	parameters := "(" + out + ", unsigned long long *, " + in + ", unsigned long long, " + in + ");\n"
	return text + name + parameters + name + "_open" + parameters
}

// An api is the header that gives a folder's sizes.
type api struct {
	includes string
	// prefix is on every name, and expanded is the header after preprocessing.
	prefix, expanded string
}

var sizeMacro = lazy.Regexp(`(?m)^#define (\w*)CRYPTO_PUBLICKEYBYTES\b`)

// sizePrefix returns the shortest prefix with which a header defines the public key's size.
func sizePrefix(expanded string) (prefix string) {
	for i, match := range sizeMacro().FindAllStringSubmatch(expanded, -1) {
		if i == 0 || len(match[1]) < len(prefix) {
			prefix = match[1]
		}
	}
	return prefix
}

// findAPI has the compiler read api.h. Where that only lists every parameter set
// under long names, another header has the usual ones.
func (b *attempt) findAPI(cxx bool) (api, error) {
	candidates := []string{apiHeader}
	for _, path := range b.headers {
		if text := b.texts[path]; strings.Contains(text, "crypto_kem_keypair") || strings.Contains(text, "crypto_sign_keypair") {
			candidates = append(candidates, filepath.Base(path))
		}
	}
	for _, header := range candidates {
		a := api{includes: "#include <stddef.h>\n#include <stdint.h>\n" + include(header)}
		probe := filepath.Join(b.work, "probe.c")
		if err := os.WriteFile(probe, []byte(a.includes), 0o600); err != nil {
			return a, err
		}
		output, err := b.compiler.run(b.ctx, append(b.compileFlags(cxx), "-E", "-dD", "-o", probe+".i", probe)...)
		if err != nil {
			if header == apiHeader {
				return a, b.explain(output, err)
			}
			continue
		}
		text, err := os.ReadFile(probe + ".i")
		if err != nil {
			return a, err
		}
		a.expanded = string(text)
		if sizeMacro().MatchString(a.expanded) {
			a.prefix = sizePrefix(a.expanded)
			return a, nil
		}
	}
	return api{}, errors.New("api.h does not define CRYPTO_PUBLICKEYBYTES; if that depends on a macro, pass it with --cflags -DNAME")
}

func include(header string) string { return "#include \"" + header + "\"\n" }

// likelyKinds returns those whose functions are named anywhere, the header's first.
func (b *attempt) likelyKinds(a api) []kind {
	if b.supercop != nil {
		return []kind{*b.supercop}
	}
	var declared, others []kind
	for _, k := range kinds {
		if strings.Contains(a.expanded, k.stem+"_keypair") {
			declared = append(declared, k)
		} else if b.mentions(regexp.MustCompile(k.stem + "_keypair")) {
			others = append(others, k)
		}
	}
	if declared == nil && others == nil {
		return kinds // They may be in a file that was not searched.
	}
	return append(declared, others...)
}

// glueSource returns the C file that joins the driver to one kind of function.
func (b *attempt) glueSource(a api, k kind, context string) string {
	text := a.includes
	if keypair := a.prefix + k.stem + "_keypair"; !strings.Contains(a.expanded, keypair) {
		// Another header may declare the functions, and rename them.
		i := slices.IndexFunc(b.headers, func(path string) bool { return strings.Contains(b.texts[path], keypair) })
		if i >= 0 {
			text += include(filepath.Base(b.headers[i]))
		} else {
			text += k.prototypes(a.prefix)
		}
	}
	return text + fmt.Sprintf(`
#define KEYRACE_KIND %d
#define KEYRACE_API(name) %s
#define KEYRACE_CONTEXT %s
#ifdef %[4]sCRYPTO_ALGNAME
#define KEYRACE_NAME %[4]sCRYPTO_ALGNAME
#else
#define KEYRACE_NAME ""
#endif
`, slices.Index(kinds, k), strings.TrimPrefix(a.prefix+"##name", "##"), context, a.prefix) +
		supportFiles()["glue.h"] + strings.Replace(supportFiles()["glue.c"], include("glue.h"), "", 1)
}

// compileGlue returns an object for each kind of scheme that the folder may be.
func (b *attempt) compileGlue(cxx bool) ([]*object, error) {
	a, err := b.findAPI(cxx)
	if err != nil {
		return nil, err
	}
	b.api = a
	var objects []*object
	var firstErr error
	for _, k := range b.likelyKinds(a) {
		contexts := []string{""}
		if k.Kind == bench.KindSignature {
			// Some signing functions take a context string and its length too.
			contexts = append(contexts, "NULL, 0,")
		}
		for _, context := range contexts {
			source := filepath.Join(b.work, "keyrace-wrapper.c")
			if err := os.WriteFile(source, []byte(b.glueSource(a, k, context)), 0o600); err != nil {
				return nil, err
			}
			o := b.compile(source, cxx)
			firstErr = cmp.Or(firstErr, o.err)
			if o.err == nil {
				objects = append(objects, o)
				break
			}
		}
	}
	if objects == nil {
		return nil, firstErr
	}
	return objects, nil
}

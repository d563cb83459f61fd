// Package liboqs races every KEM and signature scheme that a build of the Open
// Quantum Safe library has enabled.
package liboqs

import (
	"fmt"
	"strings"
	"structs"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
)

type functions struct {
	OQS_init, OQS_version,
	OQS_KEM_alg_count, OQS_KEM_alg_identifier, OQS_KEM_new, OQS_KEM_keypair, OQS_KEM_encaps, OQS_KEM_decaps,
	OQS_SIG_alg_count, OQS_SIG_alg_identifier, OQS_SIG_new, OQS_SIG_keypair, OQS_SIG_sign, OQS_SIG_verify dynlib.Func
}

// facts is how OQS_KEM and OQS_SIG begin. What follows differs between releases.
type facts struct {
	_             structs.HostLayout
	name, version dynlib.Pointer
	level         uint8
	// strong is IND-CCA for a KEM.
	strong          bool
	public, private int
	// output is the size of a ciphertext or a signature. Only a KEM has shared.
	output, shared int
}

// An algorithm is an OQS_KEM or an OQS_SIG.
type algorithm struct {
	*functions
	object dynlib.Pointer
	bench.Scheme
}

// Load returns the library's version and its code, under the library's own names
// unless known answers contradict them.
func Load(library dynlib.Library) (version string, impls []bench.Implementation, err error) {
	c := new(functions)
	if err := library.Bind(c); err != nil {
		return "", nil, fmt.Errorf("%w; keyrace needs liboqs 0.8 or later", err)
	}
	c.OQS_init.Call()
	version = c.OQS_version.Call().Text()
	for _, a := range c.enabled(bench.KindKEM, c.OQS_KEM_alg_count, c.OQS_KEM_alg_identifier, c.OQS_KEM_new, version) {
		f := dynlib.At[facts](a.object)
		a.CiphertextBytes, a.SharedBytes = bench.Count(f.output), bench.Count(f.shared)
		if !f.strong {
			a.Note = "Secure against passive attackers only: a key pair serves one exchange."
		}
		impl := bench.Implementation{Scheme: a.Scheme, KEM: func() bench.KEM { return &kem{holder: holder{algorithm: a}} }}
		impls = append(impls, a.identify(library, impl))
	}
	for _, a := range c.enabled(bench.KindSignature, c.OQS_SIG_alg_count, c.OQS_SIG_alg_identifier, c.OQS_SIG_new, version) {
		a.SignatureBytes = bench.Count(dynlib.At[facts](a.object).output)
		impl := bench.Implementation{Scheme: a.Scheme, Signer: func() bench.Signer { return &signer{holder: holder{algorithm: a}} }}
		if strings.HasSuffix(a.Name, "-extmu") {
			impl.MessageBytes = 64 // It signs nothing but ML-DSA's digest μ.
		} else {
			impl = a.identify(library, impl)
		}
		impls = append(impls, impl)
	}
	return version, impls, nil
}

// enabled returns the algorithms of one kind, which last as long as the process.
func (c *functions) enabled(kind bench.Kind, count, identifier, create dynlib.Func, version string) []*algorithm {
	var algorithms []*algorithm
	for i := range count.Int() {
		name := identifier.Call(i)
		object := create.Call(name)
		if object == 0 {
			continue
		}
		f := dynlib.At[facts](object)
		algorithms = append(algorithms, &algorithm{c, object, bench.Scheme{
			Name: strings.ToLower(name.Text()), Kind: kind,
			PublicBytes: bench.Count(f.public), PrivateBytes: bench.Count(f.private), NISTLevel: bench.Count(f.level),
			Source: "sizes and claimed level: liboqs " + version,
		}})
	}
	return algorithms
}

package liboqs

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/dynlib"
)

// A generator has the functions that replace the library's randomness.
type generator struct {
	OQS_MEM_cleanse, OQS_randombytes_custom_algorithm, OQS_randombytes_switch_algorithm dynlib.Func
}

// identify gives code the scheme that its known answer shows. Releases 0.10 and
// 0.11 have drafts under the names of the standards.
func (a *algorithm) identify(library dynlib.Library, impl bench.Implementation) bench.Implementation {
	scheme, wrong := catalog.Identify(a.Scheme, func(message []byte) (catalog.Answer, error) { return a.answer(library, message) })
	if wrong != nil {
		return catalog.Failing(impl, wrong)
	}
	impl.Scheme = scheme
	// The library may also have the standard under its own name.
	if _, ok := catalog.Match(impl.Scheme); ok && impl.Scheme.Name != a.Name {
		impl.Variant = a.Name
	}
	return impl
}

// answer runs the algorithm once, with zeros for randomness.
func (a *algorithm) answer(library dynlib.Library, message []byte) (answer catalog.Answer, err error) {
	var random generator
	if err := library.Bind(&random); err != nil {
		return answer, err
	}
	// OQS_MEM_cleanse has the signature of a generator, so C need not call back into Go.
	random.OQS_randombytes_custom_algorithm.Call(dynlib.Pointer(random.OQS_MEM_cleanse))
	defer random.restore()
	if a.Kind == bench.KindKEM {
		party := &kem{holder: holder{algorithm: a}}
		answer.Decapsulate = party.Decapsulate
		answer.Public, err = party.GenerateKey()
		return answer, err
	}
	party := &signer{holder: holder{algorithm: a}}
	answer.Public, err = party.GenerateKey()
	if err != nil {
		return answer, err
	}
	answer.Signature, err = party.Sign(message)
	return answer, err
}

// restore selects the library's default: OpenSSL's generator if it was
// built with that, and otherwise the system's.
func (g *generator) restore() {
	if g.OQS_randombytes_switch_algorithm.Int(dynlib.CString("OpenSSL")) != 0 {
		g.OQS_randombytes_switch_algorithm.Call(dynlib.CString("system"))
	}
}

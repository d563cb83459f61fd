// Package catalog holds every scheme's facts, with their sources, and keyrace's own
// code for it. Each family has a file of its own, which registers its entries.
// The catalog imports no peer; package lineup adds those.
package catalog

import (
	"cmp"
	"slices"
	"sync"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/version"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

// Ours is the impl name of keyrace's own code.
const Ours = version.Name

// DefaultRace names the schemes that race when the user names none.
var DefaultRace = []string{
	"ml-kem-768", "x25519-ml-kem-768", "x25519", "ecdh-p256",
	"ml-dsa-44", "ml-dsa-65", "ecdsa-p256", "ed25519", "rsa-2048",
}

// An Entry is one scheme. Entries are made at start-up, so making one must be cheap.
type Entry struct {
	bench.Scheme
	// Code is keyrace's own, one for each variant. [Own] fills in the scheme, the
	// name, the version and the level.
	Code []bench.Implementation
	// Checks has a function for each format of vector file that covers the scheme.
	Checks Checks

	keccak keccakUse
	// examine tells a standard's known answer from that of a draft. It is set only
	// for a standard whose drafts have the same sizes.
	examine func(Answer) findings
}

// Checks run keyrace's code on a test vector, and leave the outcome in the case.
type Checks map[vectors.Format]func(*vectors.Case)

var registered []Entry

func register(entries ...Entry) {
	for _, entry := range entries {
		entry.StatusReviewed = Reviewed
		registered = append(registered, entry)
	}
}

// statusOrder puts what people should use first.
var statusOrder = []bench.Status{
	bench.StatusStandard, bench.StatusCandidate, bench.StatusSuperseded,
	bench.StatusClassical, bench.StatusWeak, bench.StatusBroken,
}

// Entries returns every scheme: by kind and status, then family by family.
var Entries = sync.OnceValue(func() []Entry {
	kinds := []bench.Kind{bench.KindKEM, bench.KindEncryption, bench.KindSignature, bench.KindArithmetic}
	return slices.SortedStableFunc(slices.Values(registered), func(a, b Entry) int {
		return cmp.Or(
			slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind),
			slices.Index(statusOrder, a.Status)-slices.Index(statusOrder, b.Status))
	})
})

// Schemes returns the facts of every scheme, in the order of [Entries].
func Schemes() []bench.Scheme {
	var schemes []bench.Scheme
	for _, entry := range Entries() {
		schemes = append(schemes, entry.Scheme)
	}
	return schemes
}

// Find returns the entry with the given name, in lower case.
func Find(name string) (Entry, bool) {
	i := slices.IndexFunc(registered, func(e Entry) bool { return e.Name == name })
	if i < 0 {
		return Entry{}, false
	}
	return registered[i], true
}

// partChecks is for vector files that name a part of a scheme, such as its pairing.
var partChecks = map[string]Checks{}

// CheckOf returns the check for a case, or nil if there is none.
func CheckOf(c *vectors.Case) func(*vectors.Case) {
	if entry, ok := Match(bench.Scheme{Name: c.Scheme}); ok {
		return entry.Checks[c.Format]
	}
	if entry, ok := matchKnownAnswer(c); ok {
		return entry.Checks[c.Format]
	}
	return partChecks[c.Scheme][c.Format]
}

// matchKnownAnswer tells the scheme of a .rsp case by its fields and the sizes of
// its keys. No other scheme has ML-DSA's sizes. Kyber has ML-KEM's, so a KEM's
// case must also have the two seeds that FIPS 203 names.
func matchKnownAnswer(c *vectors.Case) (Entry, bool) {
	var family string
	switch {
	case c.Format != vectors.NIST || !c.Has("pk") || !c.Has("sk"):
		return Entry{}, false
	case c.Has("sm"):
		family = "ml-dsa"
	case c.Has("d") && c.Has("z"):
		family = "ml-kem"
	default:
		return Entry{}, false
	}
	public, private := bench.Count(len(c.Bytes("pk"))), bench.Count(len(c.Bytes("sk")))
	for _, entry := range registered {
		if entry.Family == family && entry.PublicBytes == public && entry.PrivateBytes == private {
			return entry, true
		}
	}
	return Entry{}, false
}

// Own marks code as keyrace's, for a scheme. Its level is the scheme's, unless
// it names the one that it really uses.
func Own(scheme bench.Scheme, code bench.Implementation) bench.Implementation {
	code.Scheme, code.Name, code.Version = scheme, Ours, version.Keyrace()
	entry, _ := Find(scheme.Name) // A scheme that only a study has uses no Keccak.
	code.ISA = cmp.Or(code.ISA, string(entry.level(cpu.Current(), cpu.WideSHA3 || cpu.FreeRotate)))
	return code
}

// OwnImplementations returns all of keyrace's code.
func OwnImplementations() []bench.Implementation {
	var impls []bench.Implementation
	for _, entry := range Entries() {
		for _, code := range entry.Code {
			impls = append(impls, Own(entry.Scheme, code))
		}
	}
	return impls
}

package catalog

import (
	"strings"
	"unicode"

	"github.com/keyrace/keyrace/bench"
)

// Letters returns a name's letters and digits in lower case, which is what the
// spellings of one scheme have in common: SIKEp503, sike-p503.
func Letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Match returns the entry that foreign code implements, going by its name and,
// unless it has no Kind, by the sizes of its messages.
func Match(scheme bench.Scheme) (Entry, bool) {
	spelling := Spelling(scheme.Name)
	for _, entry := range registered {
		if Spelling(entry.Name) == spelling && (scheme.Kind == "" || SameSizes(scheme, entry.Scheme)) {
			return entry, true
		}
	}
	return Entry{}, false
}

// SameSizes reports whether two schemes are of one kind and send as many bytes.
func SameSizes(a, b bench.Scheme) bool {
	return a.Kind == b.Kind && a.PublicBytes == b.PublicBytes && a.CiphertextBytes == b.CiphertextBytes &&
		a.SharedBytes == b.SharedBytes && a.SignatureBytes == b.SignatureBytes
}

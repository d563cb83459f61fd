package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/units"
)

func schemeTable(r *bench.Results) bench.Table {
	t := bench.Table{
		Header: []string{"scheme", "status", "public", "private", "sent", "bits", "level", "impls"},
		Note: `Sizes are bytes; "sent" is the ciphertext or the signature. Bits are classical/quantum, ` +
			"by each source's own method; the level is NIST's. " + reviewNote(r.Schemes),
	}
	for _, s := range r.Schemes {
		bits := units.Count(s.ClassicalBits)
		if s.QuantumBits > 0 {
			bits += "/" + units.Count(s.QuantumBits)
		}
		sent := cmp.Or(s.CiphertextBytes, s.SignatureBytes)
		impls := cmp.Or(strings.Join(s.Impls, " "), units.Missing)
		t.Rows = append(t.Rows, []string{
			s.Name, status(s), units.Count(s.PublicBytes), units.Count(s.PrivateBytes), units.Count(sent), bits, units.Count(s.NISTLevel), impls,
		})
	}
	return t
}

// reviewNote says how old the oldest status is.
func reviewNote(schemes []bench.Scheme) string {
	days := mapped(schemes, func(s bench.Scheme) string { return s.StatusReviewed })
	days = slices.DeleteFunc(days, func(day string) bool { return day == "" })
	if len(days) == 0 {
		return "These statuses have no date of review; keyrace list shows the current ones."
	}
	return "The statuses were last reviewed on " + slices.Min(days) + "."
}

func source(s bench.Scheme) string {
	return strings.TrimSpace(cmp.Or(s.Source, "unknown") + ". " + s.Note)
}

// sources returns a line for each source, with the schemes that cite it.
func sources(r *bench.Results) []string {
	var lines []string
	for _, schemes := range groupBy(r.Schemes, source) {
		names := mapped(schemes, func(s bench.Scheme) string { return s.Name })
		lines = append(lines, strings.Join(names, ", ")+": "+source(schemes[0]))
	}
	return lines
}

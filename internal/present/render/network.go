package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/measure/link"
)

// networkLine says what a run's handshakes went through, or is empty if it has none.
func networkLine(r *bench.Results) string {
	const caveat = " The times include the link and the server, and are not this CPU's."
	n := r.Network
	if n == nil {
		if slices.ContainsFunc(r.Results, func(row *bench.Result) bool { return row.Handshakes != nil }) {
			return "These are handshakes with a server that the file does not name." + caveat
		}
		return ""
	}
	text := "These are handshakes with " + n.Server
	if n.Link != nil {
		text += fmt.Sprintf(", over an imitated link with %v", link.Imitated(n.Link))
	}
	if len(n.Chain) > 0 {
		text += ". The server sent " + describeChain(n.Chain)
	}
	return text + "." + caveat
}

// describeChain gives the length of a chain, its size and the schemes of its keys.
func describeChain(chain []bench.Certificate) string {
	size := 0
	for _, certificate := range chain {
		size += certificate.Bytes
	}
	keys := slices.Compact(mapped(chain, func(c bench.Certificate) string { return c.Key }))
	return fmt.Sprintf("%s (%s, %s)", counted(len(chain), "certificate"), strings.Join(keys, " and "), quantity.Bytes(float64(size)))
}

// counted returns a number with a noun whose plural ends in s.
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

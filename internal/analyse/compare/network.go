package compare

import (
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/link"
)

// describeNetwork gives whatever decides the time of a run's handshakes, or "" if the file records none.
// A chain is told by its schemes, since renewing it changes its size by a few bytes.
func describeNetwork(r *bench.Results) string {
	n := r.Network
	if n == nil {
		return ""
	}
	text := n.Server
	for _, certificate := range n.Chain {
		text += fmt.Sprintf(", %s signed with %s", certificate.Key, certificate.SignedWith)
	}
	if n.Link != nil {
		l := link.Imitated(n.Link)
		text += fmt.Sprintf(", imitating %v in packets of %d bytes with %d of headers and a first window of %d", l, l.MTU, l.HeaderBytes, l.Window)
	}
	return text
}

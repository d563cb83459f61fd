package choose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
)

// Settle fills in the kind, the side and the message where the user named none. The
// other flags decide, and failing those what the results hold. r may have no rows.
func (n Need) Settle(r *bench.Results) (Need, error) {
	if n.Kind == "" {
		n.Kind = n.impliedKind(r)
	}
	if !n.ForSignatures() {
		n.Side = cmp.Or(n.Side, Both)
		if n.MessageBytes != 0 {
			return n, errors.New("--message is for signatures, and a key exchange has none")
		}
	} else {
		n.Side = cmp.Or(n.Side, Verifier)
		n.MessageBytes = cmp.Or(n.MessageBytes, n.shortestMessage(r))
	}
	if n.Ops() == nil {
		return n, fmt.Errorf("--side %s does not fit: a key exchange has a client and a server, and a signature a signer and a verifier", n.Side)
	}
	return n, nil
}

func (n Need) impliedKind(r *bench.Results) bench.Kind {
	has := func(op string) bool {
		return slices.ContainsFunc(r.Results, func(row *bench.Result) bool { return row.Op == op })
	}
	switch {
	case n.Side == Client || n.Side == Server:
		return bench.KindKEM
	case n.Side == Signer || n.Side == Verifier || n.MessageBytes != 0:
		return bench.KindSignature
	case has(bench.OpVerify) && !has(bench.OpEncaps) && !has(bench.OpDecaps):
		return bench.KindSignature
	}
	return bench.KindKEM
}

// shortestMessage returns the shortest that the side's ops were timed on.
func (n Need) shortestMessage(r *bench.Results) int {
	var lengths []int
	for _, row := range r.Results {
		if slices.Contains(n.Ops(), row.Op) && row.MessageBytes > 0 {
			lengths = append(lengths, int(row.MessageBytes))
		}
	}
	if lengths == nil {
		return bench.DefaultMessageBytes
	}
	return slices.Min(lengths)
}

package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
)

// bytesSent is the public key with the ciphertext of an exchange, or with a signature.
func bytesSent(s bench.Scheme, op string) float64 {
	if op == bench.OpExchange {
		return float64(s.PublicBytes + s.CiphertextBytes)
	}
	return float64(s.PublicBytes + s.SignatureBytes)
}

// postQuantumCosts sets a post-quantum key exchange and a signature each beside a
// classical one, as far as the results have them.
func postQuantumCosts(r *bench.Results) []string {
	return where([]string{exchangeCost(r), signatureCost(r), handshakeCost(r)}, func(s string) bool { return s != "" })
}

// rivals returns the fastest row of op among the post-quantum schemes that are fit for
// use, and that among the classical ones. A hybrid comes first, as it is what TLS deploys.
func rivals(r *bench.Results, op string) (postQuantum, classical *bench.Result) {
	rows := ranked(withOp(timed(r), op))
	first := func(wanted func(bench.Scheme) bool) *bench.Result {
		i := slices.IndexFunc(rows, func(row *bench.Result) bool { return wanted(r.Scheme(row.Scheme)) })
		if i < 0 {
			return nil
		}
		return rows[i]
	}
	postQuantum = first(func(s bench.Scheme) bool { return isPostQuantum(s) && s.Family == "hybrid" })
	if postQuantum == nil {
		postQuantum = first(isPostQuantum)
	}
	return postQuantum, first(func(s bench.Scheme) bool { return s.Status == bench.StatusClassical })
}

func exchangeCost(r *bench.Results) string {
	a, b := rivals(r, bench.OpExchange)
	if a == nil || b == nil {
		return ""
	}
	text := fmt.Sprintf("A key exchange with %s takes %s in place of %s with %s%s, and sends %s in place of %s.",
		a.Scheme, timeOf(a), timeOf(b), b.Scheme, timesAsLong(a, b), bytesOf(r, a), bytesOf(r, b))
	goA, goB := fastestOf(r, a.Scheme, a.Op, "go"), fastestOf(r, b.Scheme, b.Op, "go")
	if goA != nil && goB != nil && goA != a {
		text += fmt.Sprintf(" In Go's own library it takes %s in place of %s.", timeOf(goA), timeOf(goB))
	}
	return text
}

func handshakeCost(r *bench.Results) string {
	a, b := rivals(r, "handshake")
	if a == nil || b == nil || a.Handshakes == nil || b.Handshakes == nil {
		return ""
	}
	bytes := func(h *bench.Handshakes) string { return quantity.Bytes(float64(h.SentBytes + h.ReceivedBytes)) }
	return fmt.Sprintf("Over this link, a handshake with %s takes %s in place of %s with %s%s, and sends %s in place of %s.",
		a.Scheme, timeOf(a), timeOf(b), b.Scheme, timesAsLong(a, b), bytes(a.Handshakes), bytes(b.Handshakes))
}

func signatureCost(r *bench.Results) string {
	a, b := rivals(r, bench.OpSign)
	if a == nil || b == nil {
		return ""
	}
	parts := []string{fmt.Sprintf("Signing with %s takes %s in place of %s with %s%s.", a.Scheme, timeOf(a), timeOf(b), b.Scheme, timesAsLong(a, b))}
	verifyA, verifyB := fastestOf(r, a.Scheme, bench.OpVerify, ""), fastestOf(r, b.Scheme, bench.OpVerify, "")
	if verifyA != nil && verifyB != nil {
		parts = append(parts, fmt.Sprintf("Verifying takes %s in place of %s%s.", timeOf(verifyA), timeOf(verifyB), timesAsLong(verifyA, verifyB)))
	}
	parts = append(parts, fmt.Sprintf("A public key and a signature are %s in place of %s.", bytesOf(r, a), bytesOf(r, b)))
	return strings.Join(parts, " ")
}

// fastestOf returns the fastest row of a scheme's op by impl, or by anyone if impl is empty.
func fastestOf(r *bench.Results, scheme, op, impl string) *bench.Result {
	for _, row := range ranked(withOp(timed(r), op)) {
		if row.Scheme == scheme && (impl == "" || row.Impl == impl) {
			return row
		}
	}
	return nil
}

func timeOf(row *bench.Result) string { return quantity.Time(row.Time().Value) }

func bytesOf(r *bench.Results, row *bench.Result) string {
	return quantity.Bytes(bytesSent(r.Scheme(row.Scheme), row.Op))
}

// timesAsLong gives a's time divided by b's, in brackets, if the data can tell it from 1.
func timesAsLong(a, b *bench.Result) string {
	ratio, ok := bench.Compare(a, b)
	if !ok || !ratio.Excludes(1) {
		return ""
	}
	return fmt.Sprintf(" (%sx)", quantity.Number(a.Time().Value/b.Time().Value))
}

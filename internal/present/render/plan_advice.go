package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/analyse/plan"
	"github.com/keyrace/keyrace/internal/base/quantity"
)

// A planAdvice is one paragraph of a plan's advice.
type planAdvice struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

func adviceFor(p *plan.Plan) []planAdvice {
	paragraph := func(title string, sentences ...string) planAdvice {
		return planAdvice{title, strings.Join(where(sentences, func(s string) bool { return s != "" }), " ")}
	}
	return []planAdvice{
		paragraph("Turn on now", whatToTurnOn(p), needlessCertificates(p)),
		paragraph("What it costs", costOfTheHybrid(p), costWithKeyrace(p)),
		paragraph("Where the cliff is", theLimit(p), costOfCertificates(p), remedies(p), whatFits(p)),
		paragraph("Not deployable yet", notDeployable(p)...),
	}
}

func whatToTurnOn(p *plan.Plan) string {
	certificates := "Keep today's certificates: forging one takes a quantum computer at the time of the handshake."
	if plan.IsPostQuantum(p.Today.Signature) {
		certificates = "The server's key is post-quantum already."
	}
	return fmt.Sprintf("Turn on the hybrid key exchange %s (X25519MLKEM768), and keep %s for older clients. "+
		"It protects traffic that is recorded today from a later quantum computer, and is the default from Go 1.24 and OpenSSL 3.5. %s",
		p.Recommended.Group, p.Today.Group, certificates)
}

func needlessCertificates(p *plan.Plan) string {
	if p.NeedlessBytes == 0 {
		return ""
	}
	return fmt.Sprintf("Leave out the root, and any certificate that is not on the path to it: that saves %s bytes.", grouped(p.NeedlessBytes))
}

func costOfTheHybrid(p *plan.Plan) string {
	was, now := p.Today, p.Recommended
	return fmt.Sprintf("A handshake grows from %s to %s bytes, with %s. %s The server needs %s cores for handshakes, against %s today.",
		grouped(was.Bytes), grouped(now.Bytes), moreRoundTrips(now.RoundTrips-was.RoundTrips), latencyChange(p, was, now), cores(now.Cost), cores(was.Cost))
}

func moreRoundTrips(n int) string {
	if n <= 0 {
		return "no more round trips"
	}
	return counted(n, "more round trip")
}

func latencyChange(p *plan.Plan, was, now plan.Option) string {
	text := fmt.Sprintf("Its median time goes from %s to %s", quantity.Time(was.LatencyNS), quantity.Time(now.LatencyNS))
	if p.Service.Link.Loss > 0 {
		text += fmt.Sprintf(", and its p99 from %s to %s", quantity.Time(was.P99NS), quantity.Time(now.P99NS))
	}
	return text + "."
}

func costWithKeyrace(p *plan.Plan) string {
	return fmt.Sprintf("A Go server that is built with keyrace go, whose code is not audited, would need %s.", cores(p.Recommended.Keyrace))
}

func theLimit(p *plan.Plan) string {
	o := p.Recommended
	limit := fmt.Sprintf("The server can send %s bytes, its first window of %s, before it must wait a round trip.",
		grouped(o.LimitBytes), counted(p.Service.Link.FirstWindow(), "packet"))
	if p.AmplificationBinds() {
		limit = fmt.Sprintf("QUIC lets the server send %s bytes, three times the client's hello, before it must wait a round trip.", grouped(o.LimitBytes))
	}
	if o.FlightBytes > o.LimitBytes {
		return fmt.Sprintf("%s With today's certificates and the hybrid it sends %s, which is over that already.", limit, grouped(o.FlightBytes))
	}
	return fmt.Sprintf("%s With today's certificates and the hybrid it sends %s.", limit, grouped(o.FlightBytes))
}

// postQuantumOptions returns the options with post-quantum certificates and the recommended group.
func postQuantumOptions(p *plan.Plan) []plan.Option {
	return where(p.WithGroup(p.Recommended.Group), func(o plan.Option) bool { return plan.IsPostQuantum(o.Signature) })
}

func whatFits(p *plan.Plan) string {
	options := postQuantumOptions(p)
	fitting := where(options, func(o plan.Option) bool { return o.ExtraRoundTrips == 0 })
	names := strings.Join(mapped(fitting, func(o plan.Option) string { return o.Signature }), ", ")
	switch len(fitting) {
	case len(options):
		return ""
	case 0:
		return "Every post-quantum chain here costs at least one more round trip."
	}
	return fmt.Sprintf("Of the post-quantum chains, only these cost no round trip: %s.", names)
}

// nextStep returns the post-quantum option that a service would try first: the smallest ML-DSA, or else the smallest of all.
func nextStep(p *plan.Plan) (plan.Option, bool) {
	options := postQuantumOptions(p)
	if mldsa := where(options, func(o plan.Option) bool { return plan.Family(o.Signature) == "ml-dsa" }); len(mldsa) > 0 {
		options = mldsa
	}
	if len(options) == 0 {
		return plan.Option{}, false
	}
	return slices.MinFunc(options, func(a, b plan.Option) int { return cmp.Compare(a.FlightBytes, b.FlightBytes) }), true
}

func costOfCertificates(p *plan.Plan) string {
	o, ok := nextStep(p)
	if !ok || o.Signature == p.Today.Signature && p.Service.Issuer == "" {
		return ""
	}
	margin := o.LimitBytes - o.FlightBytes
	place := "under"
	if margin < 0 {
		place = "over"
	}
	took := "a handshake then takes " + quantity.Time(o.LatencyNS)
	if p.Service.Resumed > 0 {
		took = "a full handshake then takes " + quantity.Time(o.FullLatencyNS)
	}
	return fmt.Sprintf("With %s it sends %s, which is %s %s the limit; %s, and the server needs %s cores.",
		o.Signature, grouped(o.FlightBytes), grouped(math.Abs(float64(margin))), place, took, cores(o.Cost))
}

// remedies says how to win back the round trips of the next step, or of the hybrid if it has lost some already.
func remedies(p *plan.Plan) string {
	o, ok := nextStep(p)
	if !ok || p.Recommended.ExtraRoundTrips > 0 {
		o = p.Recommended
	}
	if o.ExtraRoundTrips == 0 {
		return ""
	}
	var ways []string
	switch {
	case p.Service.QUIC: // A larger window does not lift the limit on amplification.
	case o.FlightBytes <= o.LimitBytes:
		ways = append(ways, fmt.Sprintf("raise the clients' first window to %d packets, since their own flight is too large", o.WindowNeeded))
	default:
		ways = append(ways, fmt.Sprintf("raise the first window to %d packets (initcwnd on Linux)", o.WindowNeeded))
	}
	if o.FlightBytes > o.LimitBytes && o.CertificatesThatFit > 0 {
		ways = append(ways, "send only "+counted(o.CertificatesThatFit, "certificate"))
	}
	const resumption = "A resumed session sends no certificates."
	if ways == nil {
		return resumption
	}
	return fmt.Sprintf("To win the time back with %s, %s. %s", o.Signature, strings.Join(ways, ", or "), resumption)
}

var familyStanding = map[string]string{
	"ml-dsa": "ML-DSA certificates work from Go 1.27 and OpenSSL 3.5, but only under an authority of your own, " +
		"since browsers trust no public one that issues them. Try them between your own services first.",
	"slh-dsa": "Neither Go nor OpenSSL 4.0 signs a TLS handshake with SLH-DSA.",
	"falcon":  "Falcon has only experimental numbers in certificates and in TLS.",
}

func notDeployable(p *plan.Plan) []string {
	sentences := []string{familyStanding["ml-dsa"]}
	schemes := append(mapped(p.Options, func(o plan.Option) string { return o.Signature }), p.Service.Issuer)
	for _, family := range []string{"slh-dsa", "falcon"} {
		if slices.Contains(mapped(schemes, plan.Family), family) {
			sentences = append(sentences, familyStanding[family])
		}
	}
	if issuer := p.Service.Issuer; issuer != "" && !plan.IsPostQuantum(issuer) {
		sentences = append(sentences, "While the issuers use "+issuer+", a quantum computer could forge any of these chains.")
	}
	return append(sentences, "This is as of "+p.StatusReviewed+".")
}

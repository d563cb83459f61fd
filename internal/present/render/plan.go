package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/plan"
	"github.com/keyrace/keyrace/internal/base/quantity"
)

// PlanFormats names the formats in which a plan can be written.
var PlanFormats = []string{"table", "json", "markdown", "html"}

// WritePlan writes a plan in one of [PlanFormats].
func WritePlan(w io.Writer, p *plan.Plan, format string) error {
	switch format {
	case "json":
		return encodeJSON(w, struct {
			*plan.Plan
			Advice []planAdvice `json:"advice"`
		}{p, adviceFor(p)})
	case "html":
		return writePlanPage(w, p)
	case "markdown":
		return writePlanMarkdown(w, p)
	}
	page := new(Page)
	page.paragraph(faint, "", machineLine(p.Machine))
	page.paragraph(plain, "", describeService(p))
	for _, t := range planTables(p) {
		page.table(t)
	}
	page.blank()
	page.paragraph(faint, "", planLegend(p))
	for _, advice := range adviceFor(p) {
		page.Heading(advice.Title)
		page.Text(advice.Text)
	}
	return page.Print(w)
}

func writePlanMarkdown(w io.Writer, p *plan.Plan) error {
	d := new(document)
	d.block("", machineLine(p.Machine))
	d.block("", describeService(p))
	for _, t := range planTables(p) {
		d.table(t)
	}
	d.block("", planLegend(p))
	for _, warning := range p.Warnings {
		d.block("Warning: ", warning)
	}
	for _, advice := range adviceFor(p) {
		d.block("## ", advice.Title)
		d.block("", advice.Text)
	}
	return d.print(w)
}

// maxNameRunes keeps a name from a certificate to part of a line.
const maxNameRunes = 64

func describeService(p *plan.Plan) string {
	s := p.Service
	transport, whose := "TCP", "a sample chain of"
	if s.QUIC {
		transport = "QUIC"
	}
	if p.OwnChain {
		whose = fmt.Sprintf("the chain of %.*s, which has", maxNameRunes, p.Host)
	}
	text := fmt.Sprintf("The service takes %s handshakes a second over %s, with %v. The plan assumes that today it uses %s and %s %s.",
		grouped(s.Handshakes), transport, s.Link, p.Today.Group, whose, describeChain(p.Chain))
	if s.Resumed > 0 {
		text += fmt.Sprintf(" Of the handshakes, %v resume a session.", s.Resumed)
	}
	if s.ClientCertificates > 0 {
		text += fmt.Sprintf(" Each client sends %s of the server's scheme.", counted(s.ClientCertificates, "certificate"))
	}
	return text
}

// grouped returns a number with commas between its thousands.
func grouped[T int | float64](n T) string { return english.Sprint(number.Decimal(n)) }

var english = message.NewPrinter(language.English)

// planTables shows the two steps of a move. JSON has every other pair of a group and a signature scheme.
func planTables(p *plan.Plan) []bench.Table {
	groups := optionTable(p, "group", p.WithSignature(p.Today.Signature), func(o plan.Option) string { return o.Group })
	groups.Title = "Key exchange, with " + p.Today.Signature + " certificates"
	signatures := optionTable(p, "signature", p.WithGroup(p.Recommended.Group), func(o plan.Option) string { return o.Signature })
	signatures.Title = "Certificates, with " + p.Recommended.Group
	if issuer := p.Service.Issuer; issuer != "" {
		groups.Title += " signed with " + issuer
		signatures.Title += " and issuers that use " + issuer
	}
	return []bench.Table{groups, signatures}
}

func optionTable(p *plan.Plan, what string, options []plan.Option, name func(plan.Option) string) bench.Table {
	t := bench.Table{Header: []string{what, "up", "down", "trips*", "median*", "p99*", "client", "server", "cores", "keyrace*"}}
	for _, o := range options {
		t.Rows = append(t.Rows, []string{
			name(o), fmt.Sprint(o.ClientBytes), fmt.Sprint(o.ServerBytes), fmt.Sprint(o.RoundTrips),
			quantity.Time(o.LatencyNS), quantity.Time(o.P99NS), cpuTime(o.Cost, o.Client), cpuTime(o.Cost, o.Server),
			cores(o.Cost), cores(o.Keyrace),
		})
	}
	if p.Service.QUIC {
		t.Header[1], t.Header[2] = "up*", "down*"
	}
	return t
}

func estimateMark(c plan.Cost) string {
	if c.CPUEstimated {
		return "~"
	}
	return ""
}

func cpuTime(c plan.Cost, ns float64) string { return estimateMark(c) + quantity.Time(ns) }

func cores(c plan.Cost) string { return estimateMark(c) + quantity.Number(c.Cores) }

func planLegend(p *plan.Plan) string {
	return "Up and down are bytes, and client and server are CPU time, for one handshake with Go's own code. " +
		"keyrace is the cores with keyrace go. " + planMethod(p)
}

// planMethod says what was measured, what is modelled and what is estimated.
func planMethod(p *plan.Plan) string {
	sentences := []string{"Sizes come from real certificates. CPU times are those of real handshakes on this machine, with each scheme's measured times swapped in."}
	if p.Service.QUIC {
		sentences = append(sentences, "Those handshakes were over TCP, and a QUIC stack adds work of its own.")
	} else {
		sentences = append(sentences, "Round trips and latency include TCP's own handshake.")
	}
	if p.Service.Resumed > 0 {
		sentences = append(sentences, "Round trips are those of a full handshake, and the other figures are for the mix.")
	}
	sentences = append(sentences, "* marks what is modelled.")
	if p.Service.Link.Loss == 0 {
		sentences = append(sentences, "Without --loss, p99 equals the median.")
	}
	var standIns []string
	for _, o := range p.Options {
		standIns = append(standIns, where(o.StandIns, func(text string) bool { return !slices.Contains(standIns, text) })...)
	}
	if standIns != nil {
		sentences = append(append(sentences, "~ marks an estimate:"), standIns...)
	}
	if len(p.LeftOut) > 0 {
		sentences = append(sentences, fmt.Sprintf("Left out for want of liboqs: %s.", strings.Join(p.LeftOut, ", ")))
	}
	return strings.Join(sentences, " ")
}

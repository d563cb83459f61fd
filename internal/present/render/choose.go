package render

import (
	"fmt"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/choose"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/present/units"
)

// Advice lays out a ranking of schemes, with what it depends on.
func Advice(a *choose.Advice) Summary {
	s := Summary{Data: a, Tables: []bench.Table{adviceTable(a)}, Conclusion: recommendation(a)}
	s.addRemark(a.LeftOut())
	s.addRemark(largestCost(a))
	s.addRemark(rankingByRate(a))
	s.addRemark(timeCaveat(a) + energyCaveat(a))
	if a.Need.WantsHybrid() && !a.Ranking[0].Hybrid {
		s.addRemark("A hybrid is safer, since it holds while either of its halves does, but the results have none that can be ranked. " +
			"Add the pattern hybrid to keyrace run.")
	}
	for _, alternative := range a.Alternatives {
		s.addRemark(saving(a, alternative))
	}
	s.addRemark("For TLS, run keyrace plan, which counts the certificates too.")
	return s
}

func recommendation(a *choose.Advice) string {
	best := a.Ranking[0]
	var cost string
	var isEstimate bool
	switch a.Need.By {
	case choose.Bytes:
		cost = quantity.Bytes(float64(best.Bytes))
	case choose.Energy:
		cost = units.Optional(best.Joules, quantity.Joules)
		isEstimate = best.EnergyEstimate
	case choose.Time:
		cost = quantity.Time(best.TotalNS)
		isEstimate = a.Estimate
	}
	if isEstimate {
		cost = "an estimated " + cost
	}
	each := "an exchange"
	if a.Need.ForSignatures() {
		each = "a signature"
	}
	return strings.TrimSpace(fmt.Sprintf("Choose %s (%s): %s %s. %s", best.Scheme, best.Status, cost, each, best.Note))
}

var sideNames = map[choose.Side]string{
	choose.Client: "the client", choose.Server: "the server", choose.Both: "both sides",
	choose.Signer: "the signer", choose.Verifier: "the verifier",
}

func adviceTable(a *choose.Advice) bench.Table {
	need := a.Need
	costHeader := []string{choose.Computing, choose.Airtime, choose.Waiting, "total"}
	costCells := timeCosts
	if need.By == choose.Energy {
		costHeader = []string{"time", choose.Computing, choose.Radio, "total"}
		costCells = energyCosts
	}
	t := bench.Table{
		Title: fmt.Sprintf("By %s, for %s, at %s with a round trip of %v and an MTU of %d",
			need.By, sideNames[need.Side], need.Link.Rate, need.Link.RTT, need.Link.MTU),
		Header: append([]string{"scheme", "status", "level", "bytes", "packets"}, costHeader...),
		Note:   bestCode(a.Ranking),
	}
	if need.ForSignatures() {
		t.Note += fmt.Sprintf(" The message has %s. Bytes are a public key and a signature.", quantity.ExactBytes(need.MessageBytes))
	}
	for _, o := range a.Ranking {
		cells := []string{o.Scheme, string(o.Status), units.Count(o.Level), fmt.Sprint(o.Bytes), fmt.Sprint(o.Packets)}
		t.Rows = append(t.Rows, append(cells, costCells(o)...))
	}
	if a.StatusReviewed != "" {
		t.Note += " The statuses were last reviewed on " + a.StatusReviewed + "."
	}
	return t
}

func timeCosts(o choose.Option) []string {
	return mapped([]float64{o.ComputeNS, o.AirtimeNS, o.WaitingNS, o.TotalNS}, quantity.Time)
}

func energyCosts(o choose.Option) []string {
	return []string{
		quantity.Time(o.TotalNS),
		units.Optional(o.ComputeJoules, quantity.Joules),
		units.Optional(o.RadioJoules, quantity.Joules),
		units.Optional(o.Joules, quantity.Joules),
	}
}

// bestCode says whose code each option's figures are for.
func bestCode(options []choose.Option) string {
	var parts []string
	for _, group := range groupBy(options, func(o choose.Option) string { return o.Impl }) {
		schemes := mapped(group, func(o choose.Option) string { return o.Scheme })
		parts = append(parts, fmt.Sprintf("%s (%s)", strings.Join(schemes, ", "), group[0].Impl))
	}
	return "The best code for each: " + strings.Join(parts, "; ") + "."
}

// saving says what an alternative saves on each use.
func saving(a *choose.Advice, alternative choose.Alternative) string {
	var saved string
	switch a.Need.By {
	case choose.Bytes:
		saved = quantity.Bytes(float64(alternative.SavedBytes))
	case choose.Energy:
		saved = units.Optional(alternative.SavedJoules, quantity.Joules)
	case choose.Time:
		saved = quantity.Time(alternative.SavedNS)
	}
	o, best := alternative.Option, a.Ranking[0]
	percent := 100 * (1 - a.Need.Cost(o)/a.Need.Cost(best))
	return fmt.Sprintf("With %s, %s would save %s (%s %%): it sends %d bytes, not %d, and computes for %s, not %s.",
		alternative.Flags, o.Scheme, saved, quantity.Number(percent), o.Bytes, best.Bytes, quantity.Time(o.ComputeNS), quantity.Time(best.ComputeNS))
}

// largestCost says which cost dominates, and how the bytes compare with the computing.
func largestCost(a *choose.Advice) string {
	best := a.Ranking[0]
	text := fmt.Sprintf("For %s the largest cost is %s.", best.Scheme, a.Dominant)
	sending, computing := best.AirtimeNS, best.ComputeNS
	if a.Need.By == choose.Energy {
		if best.RadioJoules == nil || best.ComputeJoules == nil {
			return text
		}
		sending, computing = *best.RadioJoules, *best.ComputeJoules
	}
	if sending <= 0 || computing <= 0 {
		return text
	}
	ratio := sending / computing
	text += fmt.Sprintf(" Its bytes cost %s times what its computing does", quantity.Number(ratio))
	if a.Need.By != choose.Energy {
		text += fmt.Sprintf("; the two are equal at %s", a.Need.Link.Rate*link.Rate(ratio))
	}
	return text + "."
}

// rankingByRate says at what rates a ranking by time changes.
func rankingByRate(a *choose.Advice) string {
	if a.Need.By != choose.Time || len(a.Ranking) < 2 {
		return ""
	}
	var sentences []string
	if a.Below != nil {
		sentences = append(sentences, "Below "+describeSwap(a.Below))
	}
	if a.Above != nil {
		sentences = append(sentences, "Above "+describeSwap(a.Above))
	}
	if len(sentences) == 0 {
		return "The ranking is the same at every rate."
	}
	return strings.Join(sentences, " ")
}

func describeSwap(swap *choose.Swap) string {
	return fmt.Sprintf("%s, %s overtakes %s.", swap.Rate, swap.Winner, swap.Loser)
}

// timeCaveat says which machine the times hold for.
func timeCaveat(a *choose.Advice) string {
	if a.Estimate {
		return fmt.Sprintf("The computing is an estimate: %g times that of %s. A microcontroller has no vector unit, "+
			"so its schemes may well rank otherwise.", a.Need.Slower, a.Machine.CPU)
	}
	return fmt.Sprintf("The computing was timed on %s, and does not carry over to a microcontroller; "+
		"--slower N scales it, as an estimate.", a.Machine.CPU)
}

// energyCaveat says what a ranking by energy leaves out, and where it uses a meter's
// figures in place of --watts. Each sentence begins with a space.
func energyCaveat(a *choose.Advice) string {
	if a.Need.By != choose.Energy {
		return ""
	}
	var text string
	best := a.Ranking[0]
	switch {
	case best.ComputeJoules == nil:
		text = " The energy of computing was not measured, and is left out; --watts W estimates it."
	case best.RadioJoules == nil:
		text = " The energy of the bytes is left out; give it with --joules-per-byte."
	}
	if best.Evidence != choose.Metered {
		return text
	}
	var estimated []string
	for _, o := range a.Ranking {
		if o.Evidence == choose.AssumedPower {
			estimated = append(estimated, o.Scheme)
		}
	}
	switch {
	case len(estimated) > 0:
		text += " These have only an estimate of their energy, and so rank after those that were measured: " + strings.Join(estimated, ", ") + "."
	case a.Need.Watts > 0:
		text += " The energy of computing was measured, so --watts is not used."
	}
	return text
}

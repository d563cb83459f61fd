package choose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/present/units"
)

// Summary words the advice.
func (a *Advice) Summary() render.Summary {
	best := a.Ranking[0]
	remarks := []string{a.exclusions(), a.balance(), a.swaps(), a.caveats(), a.missingHybrid()}
	for _, alternative := range a.Alternatives {
		remarks = append(remarks, a.saving(alternative))
	}
	return render.Summary{
		Data:    a,
		Tables:  []bench.Table{a.table()},
		Remarks: slices.DeleteFunc(remarks, func(text string) bool { return text == "" }),
		Conclusion: strings.TrimSpace(fmt.Sprintf("Choose %s (%s): %s an exchange. %s",
			best.Scheme, best.Status, a.figure(best), best.note)),
	}
}

func (a *Advice) figure(o Option) string {
	switch a.Need.By {
	case Bytes:
		return units.Bytes(float64(o.Bytes))
	case Energy:
		return estimated(o.EnergyEstimate) + units.Optional(o.Joules, units.Joules)
	}
	return estimated(a.Estimate) + units.Time(o.TotalNS)
}

func estimated(estimate bool) string {
	if estimate {
		return "an estimated "
	}
	return ""
}

func (a *Advice) table() bench.Table {
	n := a.Need
	t := bench.Table{
		Title: fmt.Sprintf("By %s, for %s, at %s with a round trip of %v and an MTU of %d",
			n.By, map[Side]string{Client: "the client", Server: "the server", Both: "both sides"}[n.Side], n.Link.Rate, n.Link.RTT, n.Link.MTU),
		Header: []string{"scheme", "status", "level", "bytes", "packets", computing, airtime, waiting, "total"},
	}
	if n.By == Energy {
		t.Header = append(t.Header[:5], "time", computing, radio, "total")
	}
	var impls []string
	for _, o := range a.Ranking {
		costs := []string{units.Time(o.ComputeNS), units.Time(o.AirtimeNS), units.Time(o.WaitingNS), units.Time(o.TotalNS)}
		if n.By == Energy {
			costs = []string{
				units.Time(o.TotalNS), units.Optional(o.ComputeJoules, units.Joules),
				units.Optional(o.RadioJoules, units.Joules), units.Optional(o.Joules, units.Joules),
			}
		}
		facts := []string{o.Scheme, string(o.Status), units.Count(o.Level), fmt.Sprint(o.Bytes), fmt.Sprint(o.Packets)}
		t.Rows, impls = append(t.Rows, append(facts, costs...)), append(impls, o.Impl)
	}
	t.Note = "The best code for each: " + grouped(impls, func(i int) string { return a.Ranking[i].Scheme })
	if a.StatusReviewed != "" {
		t.Note += " The statuses were last reviewed on " + a.StatusReviewed + "."
	}
	return t
}

// grouped words "name, name (key); name (key)." for the keys of some items.
func grouped(keys []string, name func(i int) string) string {
	var parts []string
	for first, key := range keys {
		if slices.Index(keys, key) < first {
			continue
		}
		var names []string
		for i := range keys {
			if keys[i] == key {
				names = append(names, name(i))
			}
		}
		parts = append(parts, fmt.Sprintf("%s (%s)", strings.Join(names, ", "), key))
	}
	return strings.Join(parts, "; ") + "."
}

func (a *Advice) exclusions() string {
	if len(a.Excluded) == 0 {
		return ""
	}
	var reasons []string
	for _, e := range a.Excluded {
		reasons = append(reasons, e.Reason)
	}
	return "Left out: " + grouped(reasons, func(i int) string { return a.Excluded[i].Scheme })
}

// refusal says why nothing can be recommended, and what would change that.
func (a *Advice) refusal() error {
	if len(a.Excluded) == 0 {
		return errors.New("the results have no key exchange; measure some with keyrace run hybrid ml-kem --out FILE")
	}
	text := "no key exchange in the results can be recommended. " + a.exclusions()
	for _, alternative := range a.Alternatives {
		text += fmt.Sprintf(" With %s, the choice is %s.", alternative.Flags, alternative.Option.Scheme)
	}
	return errors.New(text)
}

func (a *Advice) missingHybrid() string {
	if !a.Need.wantsHybrid() || a.Ranking[0].Hybrid {
		return ""
	}
	return "A hybrid is safer, since it holds while either of its halves does, but the results have none that can be ranked. " +
		"Add the pattern hybrid to keyrace run."
}

// saving says what an alternative saves on each exchange.
func (a *Advice) saving(alternative Alternative) string {
	o, best := alternative.Option, a.Ranking[0]
	total := units.Time(alternative.SavedNS)
	switch a.Need.By {
	case Bytes:
		total = units.Bytes(float64(alternative.SavedBytes))
	case Energy:
		total = units.Optional(alternative.SavedJoules, units.Joules)
	}
	share := 100 * (1 - a.Need.cost(o)/a.Need.cost(best))
	return fmt.Sprintf("With %s, %s would save %s (%s %%): it sends %d bytes, not %d, and computes for %s, not %s.",
		alternative.Flags, o.Scheme, total, units.Number(share), o.Bytes, best.Bytes, units.Time(o.ComputeNS), units.Time(best.ComputeNS))
}

// balance says which cost dominates.
func (a *Advice) balance() string {
	best := a.Ranking[0]
	text := fmt.Sprintf("For %s the largest cost is %s.", best.Scheme, a.Dominant)
	bytes, compute := best.AirtimeNS, best.ComputeNS
	if a.Need.By == Energy {
		bytes, compute = orZero(best.RadioJoules), orZero(best.ComputeJoules)
	}
	if bytes <= 0 || compute <= 0 {
		return text
	}
	text += fmt.Sprintf(" Its bytes cost %s times what its computing does", units.Number(bytes/compute))
	if a.Need.By != Energy {
		text += fmt.Sprintf("; the two are equal at %s", a.Need.Link.Rate*link.Rate(bytes/compute))
	}
	return text + "."
}

// swaps says at what rate the ranking changes.
func (a *Advice) swaps() string {
	if a.Need.By != Time || len(a.Ranking) < 2 {
		return ""
	}
	var sentences []string
	for i, swap := range []*Swap{a.Below, a.Above} {
		if swap != nil {
			sentences = append(sentences, fmt.Sprintf("%s %s, %s overtakes %s.", []string{"Below", "Above"}[i], swap.Rate, swap.Winner, swap.Loser))
		}
	}
	return cmp.Or(strings.Join(sentences, " "), "The ranking is the same at every rate.")
}

func (a *Advice) caveats() string {
	text := fmt.Sprintf("The computing was timed on %s, and does not carry over to a microcontroller; --slower N scales it, as an estimate.", a.Machine.CPU)
	if a.Estimate {
		text = fmt.Sprintf("The computing is an estimate: %g times that of %s. A microcontroller has no vector unit, "+
			"so its schemes may well rank otherwise.", a.Need.Slower, a.Machine.CPU)
	}
	if a.Need.By != Energy {
		return text
	}
	switch best := a.Ranking[0]; {
	case best.ComputeJoules == nil:
		text += " The energy of computing was not measured, and is left out; --watts W estimates it."
	case best.RadioJoules == nil:
		text += " The energy of the bytes is left out; give it with --joules-per-byte."
	}
	return text + a.energySources()
}

// energySources says where a meter's figures took the place of --watts.
func (a *Advice) energySources() string {
	if a.Ranking[0].evidence != metered {
		return ""
	}
	var assumed []string
	for _, o := range a.Ranking {
		if o.evidence == assumedPower {
			assumed = append(assumed, o.Scheme)
		}
	}
	switch {
	case len(assumed) > 0:
		return " These have only an estimate of their energy, and so rank after those that were measured: " + strings.Join(assumed, ", ") + "."
	case a.Need.Watts > 0:
		return " The energy of computing was measured, so --watts is not used."
	}
	return ""
}

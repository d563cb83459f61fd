package choose

import (
	"cmp"
	"errors"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// An Exclusion is a scheme that was not ranked.
type Exclusion struct {
	Scheme string `json:"scheme"`
	Reason string `json:"reason"`
}

// A Swap is a rate at which one scheme overtakes another.
type Swap struct {
	Rate   link.Rate `json:"bits_per_second"`
	Winner string    `json:"winner"`
	Loser  string    `json:"loser"`
}

// Advice is the ranking for a need, best first.
type Advice struct {
	Need    Need          `json:"need"`
	Machine bench.Machine `json:"machine"`
	// Estimate marks times that were scaled to another device.
	Estimate bool        `json:"estimate"`
	Ranking  []Option    `json:"ranking"`
	Excluded []Exclusion `json:"excluded"`
	// Alternatives are the cheaper choices that a lower level or a bare scheme would allow.
	Alternatives []Alternative `json:"alternatives"`
	// StatusReviewed is the day on which the statuses were last checked.
	StatusReviewed string `json:"status_reviewed"`
	// WarningDetails has the warnings that bear on the advice, and Warnings their texts.
	Warnings       []string        `json:"warnings"`
	WarningDetails []bench.Warning `json:"warning_details"`
	// Dominant is the largest part of the best option's cost.
	Dominant string `json:"dominant"`
	// Below and Above are the nearest rates at which a ranking by time gets another
	// winner. If it never does, they are where any two other schemes swap places.
	Below *Swap `json:"below"`
	Above *Swap `json:"above"`
}

// Rank ranks the schemes in the results that meet the need.
func Rank(r *bench.Results, need Need) (*Advice, error) {
	if slices.ContainsFunc(r.Results, func(row *bench.Result) bool { return row.Handshakes != nil }) {
		return nil, errHandshakes
	}
	need, err := need.Settle(r)
	if err != nil {
		return nil, err
	}
	a := rank(r, need)
	if err := a.checkEnergy(); err != nil {
		return nil, err
	}
	a.Alternatives = a.alternatives(r)
	if len(a.Ranking) == 0 {
		return nil, a.refusal()
	}
	a.Dominant = a.dominant()
	if need.By == Time {
		a.Below = a.nextSwap(1 / rateStep)
		a.Above = a.nextSwap(rateStep)
	}
	a.addWarnings(r)
	return a, nil
}

// rank fills in the ranking and the exclusions.
func rank(r *bench.Results, need Need) *Advice {
	a := &Advice{Need: need, Machine: r.Machine, Estimate: need.Slower != 1, Excluded: []Exclusion{}}
	for _, saved := range r.Schemes {
		s := catalog.Current(saved)
		if !need.covers(s) {
			continue
		}
		a.StatusReviewed = max(a.StatusReviewed, s.StatusReviewed)
		options, missing := need.options(r, s)
		if reason := cmp.Or(need.Objection(s), missing); reason != "" {
			a.Excluded = append(a.Excluded, Exclusion{s.Name, reason})
		} else {
			a.Ranking = append(a.Ranking, slices.MinFunc(options, need.compare))
		}
	}
	if need.By == Energy {
		// No scheme may win because part of its cost is unknown.
		a.prefer(func(o Option) bool { return o.ComputeJoules != nil }, "energy not measured")
	}
	if need.WantsHybrid() {
		a.prefer(func(o Option) bool { return o.Hybrid }, "not a hybrid")
	}
	slices.SortStableFunc(a.Ranking, need.compare)
	return a
}

// prefer leaves out the options that are not preferred, unless none is.
func (a *Advice) prefer(preferred func(Option) bool, reason string) {
	if !slices.ContainsFunc(a.Ranking, preferred) {
		return
	}
	var kept []Option
	for _, o := range a.Ranking {
		if preferred(o) {
			kept = append(kept, o)
		} else {
			a.Excluded = append(a.Excluded, Exclusion{o.Scheme, reason})
		}
	}
	a.Ranking = kept
}

// Cost is what the need ranks by.
func (n Need) Cost(o Option) float64 {
	switch n.By {
	case Bytes:
		return float64(o.Bytes)
	case Energy:
		return orZero(o.Joules)
	}
	return o.TotalNS
}

// compare orders two options by cost, and then by time. By energy, a measurement outranks any estimate.
func (n Need) compare(a, b Option) int {
	if n.By == Energy && a.Evidence != b.Evidence {
		return cmp.Compare(a.Evidence, b.Evidence)
	}
	return cmp.Or(cmp.Compare(n.Cost(a), n.Cost(b)), cmp.Compare(a.TotalNS, b.TotalNS))
}

func (a *Advice) checkEnergy() error {
	if a.Need.By == Energy && a.Need.JoulesPerByte == 0 && len(a.Ranking) > 0 && a.Ranking[0].ComputeJoules == nil {
		return ErrNoEnergy
	}
	return nil
}

var errHandshakes = errors.New("these results are of handshakes, whose times include a link and a server; give a file from keyrace run")

// ErrNoEnergy means that a ranking by energy has nothing to go on.
var ErrNoEnergy = errors.New("there is no energy to rank by: give a file from keyrace run --energy, " +
	"the device's power with --watts, or the radio's cost with --joules-per-byte")

// The parts of a cost.
const (
	Computing = "computing"
	Airtime   = "airtime"
	Waiting   = "round trips"
	Radio     = "radio"
)

// dominant returns the largest part of the best option's cost.
func (a *Advice) dominant() string {
	best := a.Ranking[0]
	if a.Need.By == Energy {
		if orZero(best.RadioJoules) > orZero(best.ComputeJoules) {
			return Radio
		}
		return Computing
	}
	switch {
	case best.ComputeNS >= max(best.AirtimeNS, best.WaitingNS):
		return Computing
	case best.AirtimeNS >= best.WaitingNS:
		return Airtime
	}
	return Waiting
}

// rateStep is the factor between one rate that nextSwap tries and the next.
const rateStep = 1.002

// nextSwap scales the rate by step until another scheme comes first or, if none
// ever does, until two others swap.
func (a *Advice) nextSwap(step link.Rate) *Swap {
	var lowerSwap *Swap // The first one that leaves the winner in place.
	for l := a.Need.Link; l.Rate >= link.MinRate && l.Rate <= link.MaxRate; l.Rate *= step {
		best := a.Ranking[0].onLink(l)
		previous := best
		for _, ranked := range a.Ranking[1:] {
			o := ranked.onLink(l)
			if o.TotalNS < best.TotalNS {
				return &Swap{Rate: l.Rate, Winner: o.Scheme, Loser: best.Scheme}
			}
			if lowerSwap == nil && o.TotalNS < previous.TotalNS {
				lowerSwap = &Swap{Rate: l.Rate, Winner: o.Scheme, Loser: previous.Scheme}
			}
			previous = o
		}
	}
	return lowerSwap
}

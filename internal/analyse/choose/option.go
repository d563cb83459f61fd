package choose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// An Option is one scheme, at the cost of its best implementation.
type Option struct {
	Scheme string       `json:"scheme"`
	Status bench.Status `json:"status"`
	Level  bench.Count  `json:"nist_level"`
	// Hybrid marks a post-quantum scheme joined with a classical one.
	Hybrid bool   `json:"hybrid"`
	Impl   string `json:"impl"`

	// Bytes and Packets count both directions; WireBytes includes the headers.
	Bytes     int     `json:"bytes"`
	Packets   int     `json:"packets"`
	WireBytes float64 `json:"wire_bytes"`

	// The time of one exchange is computing, airtime, and waiting for round trips.
	ComputeNS float64 `json:"compute_ns"`
	AirtimeNS float64 `json:"airtime_ns"`
	WaitingNS float64 `json:"waiting_ns"`
	TotalNS   float64 `json:"total_ns"`

	// Joules adds up ComputeJoules and RadioJoules, as far as they are known.
	ComputeJoules *float64 `json:"compute_joules"`
	RadioJoules   *float64 `json:"radio_joules"`
	Joules        *float64 `json:"joules"`
	// EnergyEstimate marks computing energy that no meter measured.
	EnergyEstimate bool `json:"energy_estimate"`

	// Evidence says where ComputeJoules comes from.
	Evidence Evidence `json:"-"`
	// Note is the scheme's own, such as a caution about its status.
	Note string `json:"-"`

	// flights has the sizes of what is sent: the client's key and the server's
	// answer, or a key together with its signature.
	flights []int
}

// Evidence is where the energy of computing comes from.
type Evidence int

// The kinds of evidence, the best first.
const (
	Metered Evidence = iota
	AssumedPower
	NoEvidence
)

// includes reports whether a row is one of the steps that the need adds up.
func (n Need) includes(row *bench.Result) bool {
	return row.Threads == 1 && int(row.MessageBytes) == n.MessageBytes && slices.Contains(n.Ops(), row.Op)
}

// options returns an option for each contestant that has all the ops of the side, or
// else the reason why there is none.
func (n Need) options(r *bench.Results, s bench.Scheme) (options []Option, reason string) {
	ops := n.Ops()
	reason = "no times on one thread; run with --op " + strings.Join(ops, ",")
	if n.ForSignatures() {
		reason += fmt.Sprint(" --message ", n.MessageBytes)
	}
	steps := map[string][]*bench.Result{}
	for _, row := range r.Results {
		if row.Scheme != s.Name || !n.includes(row) {
			continue
		}
		label := row.Label()
		switch {
		case row.Error != "":
			reason = "its code failed"
		case row.NS == nil:
			continue
		case !n.Unchecked && !isChecked(row):
			reason = uncheckedReason(s)
		default:
			steps[label] = append(steps[label], row)
			if len(steps[label]) == len(ops) {
				options = append(options, n.option(s, steps[label]))
			}
		}
	}
	if len(options) > 0 {
		return options, ""
	}
	return nil, reason
}

// builtIn names the impls that are compiled into keyrace, and tested with it.
var builtIn = []string{catalog.Ours, "go", "circl"}

// isChecked reports whether the row's code is built in, or has agreed with code that is.
func isChecked(row *bench.Result) bool {
	if slices.Contains(builtIn, row.Impl) {
		return true
	}
	for _, label := range row.CheckedWith {
		impl, _, _ := strings.Cut(label, " ")
		if slices.Contains(builtIn, impl) {
			return true
		}
	}
	return false
}

func uncheckedReason(s bench.Scheme) string {
	if _, ok := catalog.Find(s.Name); ok {
		return "foreign code that was not checked; race it beside keyrace's, or add --unchecked"
	}
	return "foreign code that keyrace cannot check; add --unchecked if you trust it"
}

func (n Need) option(s bench.Scheme, steps []*bench.Result) Option {
	o := Option{
		Scheme:  s.Name,
		Status:  s.Status,
		Level:   s.NISTLevel,
		Hybrid:  s.Family == "hybrid",
		Impl:    steps[0].Label(),
		Note:    s.Note,
		flights: []int{int(s.PublicBytes), int(s.CiphertextBytes)},
	}
	if n.ForSignatures() {
		o.flights = []int{int(s.PublicBytes + s.SignatureBytes)}
	}
	for _, row := range steps {
		o.ComputeNS += n.Slower * row.Time().Value
	}
	o.ComputeJoules, o.Evidence = n.computeJoules(steps, o.ComputeNS)
	o.EnergyEstimate = n.Slower != 1 || o.Evidence == AssumedPower
	o = o.onLink(n.Link)
	o.Joules = o.ComputeJoules
	if n.JoulesPerByte > 0 {
		o.RadioJoules = new(n.JoulesPerByte * o.WireBytes)
		o.Joules = new(*o.RadioJoules + orZero(o.ComputeJoules))
	}
	return o
}

// computeJoules prefers a meter's figure to Watts, unless the need is for another
// device than the one that was metered.
func (n Need) computeJoules(steps []*bench.Result, computeNS float64) (*float64, Evidence) {
	recorded, source := recordedJoules(steps)
	meteredHere := source == Metered && n.Slower == 1
	switch {
	case n.Watts > 0 && !meteredHere:
		return new(n.Watts * computeNS / 1e9), AssumedPower
	case source == NoEvidence:
		return nil, NoEvidence
	}
	return new(n.Slower * recorded), source
}

// recordedJoules adds up the energy that the results give the steps.
func recordedJoules(steps []*bench.Result) (joules float64, source Evidence) {
	for _, row := range steps {
		if row.Energy == nil {
			return 0, NoEvidence
		}
		joules += row.Energy.Joules
		if row.Energy.Estimate {
			source = AssumedPower
		}
	}
	return joules, source
}

func orZero(x *float64) float64 {
	if x == nil {
		return 0
	}
	return *x
}

// onLink returns the option with the cost of its messages on a link.
func (o Option) onLink(l link.Link) Option {
	o.Bytes = 0
	o.Packets = 0
	o.WireBytes = 0
	o.AirtimeNS = 0
	o.WaitingNS = float64(len(o.flights)-1) * float64(l.RTT) // An answer takes a round trip.
	for _, size := range o.flights {
		o.Bytes += size
		o.Packets += l.Packets(size)
		o.WireBytes += l.WireBytes(size)
		o.AirtimeNS += l.Airtime(size)
		o.WaitingNS += l.Stalls(size)
	}
	o.TotalNS = o.ComputeNS + o.AirtimeNS + o.WaitingNS
	return o
}

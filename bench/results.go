package bench

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Format names the layout of a results file. Fields may be added within one
// format, so readers must ignore those that they do not know.
const Format = "keyrace/1"

// Results is everything that one race measured. As JSON it is the results file.
// A figure that was not measured is nil, never zero.
type Results struct {
	Format string `json:"format"`
	// Label is the user's name for the run, such as a commit's.
	Label   string  `json:"label,omitempty"`
	Machine Machine `json:"machine"`
	Method  Method  `json:"method,omitzero"`
	// Network is set if the rows are handshakes with a server.
	Network *Network `json:"network,omitempty"`
	// Warnings has the text of each of WarningDetails. Warn and SetWarnings keep the two alike.
	Warnings       []string  `json:"warnings"`
	WarningDetails []Warning `json:"warning_details"`
	Schemes        []Scheme  `json:"schemes"`
	Results        []*Result `json:"results,omitzero"`
	Study          *Study    `json:"study,omitempty"`
}

// NewResults returns a document for this machine, with nothing measured yet.
func NewResults() *Results {
	return &Results{Format: Format, Machine: thisMachine(), Warnings: []string{}, WarningDetails: []Warning{}, Schemes: []Scheme{}}
}

// Scheme returns the facts of the named scheme, or its bare name if there are none.
func (r *Results) Scheme(name string) Scheme {
	if i := slices.IndexFunc(r.Schemes, func(s Scheme) bool { return s.Name == name }); i >= 0 {
		return r.Schemes[i]
	}
	return Scheme{Name: name}
}

// Failed returns the rows that have an error.
func (r *Results) Failed() []*Result {
	return slices.DeleteFunc(slices.Clone(r.Results), func(row *Result) bool { return row.Error == "" })
}

// Method records how a race was run.
type Method struct {
	Started time.Time `json:"started"`
	// Time is how long each op was meant to be timed for, over all rounds.
	Time   time.Duration `json:"time_ns"`
	Rounds int           `json:"rounds"`
	// Clock is what timed the slices. A file that names none was timed by WallClock.
	Clock ClockName `json:"clock"`
	// Tick is the step of the wall clock, or nil if it is too fine to be seen.
	Tick *time.Duration `json:"tick_ns"`
	// Load is the system's load average, the higher of those at the start and the end.
	Load *float64 `json:"load"`
	// CPUShare is the part of the slices' wall time for which they had a core,
	// counting those that were timed by CPUClock. It is about 1 on a quiet machine.
	CPUShare *float64 `json:"cpu_share"`
	// Yardstick times one fixed computation in every round. It shows how fast the
	// machine was, and so lets two runs be compared.
	Yardstick []Sample `json:"yardstick"`
	// Idle has the windows in which nothing ran, if the race had windows.
	Idle []Window `json:"idle_windows,omitempty"`
}

// A ClockName says what timed a race or a row.
type ClockName string

const (
	// CPUClock counts the time for which the op's own threads ran, and its garbage collection.
	CPUClock ClockName = "cpu"
	// WallClock counts all the time that passed, also that of other programs.
	WallClock ClockName = "wall"
)

// A Result is one row: one op of one implementation.
type Result struct {
	// ID is unique in a file, and the same from run to run.
	ID           string `json:"id"`
	Scheme       string `json:"scheme"`
	Impl         string `json:"impl"`
	Version      string `json:"version"`
	Build        string `json:"build"`
	Variant      string `json:"variant"`
	ISA          string `json:"isa"`
	Op           string `json:"op"`
	Threads      int    `json:"threads"`
	MessageBytes Count  `json:"message_bytes"`

	// NS is the time that one op takes on one thread, while all threads are busy.
	NS *Timing `json:"ns"`
	// Clock is what timed most of the slices. An op that waits, and one on several
	// threads, is timed by WallClock in any race.
	Clock ClockName `json:"clock,omitempty"`
	// Random marks an op whose cost varies so widely that its figure is the mean.
	Random  bool     `json:"random"`
	Samples []Sample `json:"samples"`
	// OpsPerSecond is the throughput of all threads together.
	OpsPerSecond *float64 `json:"ops_per_second"`
	Memory
	// Instructions is how many one op executes, where a study has counted them.
	Instructions Count `json:"instructions,omitempty"`

	// CheckedWith has the labels of the implementations that this one agreed
	// with, in both directions, before it was timed.
	CheckedWith []string `json:"checked_with,omitempty"`
	// Error is empty unless a check or an op failed. The row then has no figures.
	Error string `json:"error"`

	Windows []Window `json:"windows"`
	Energy  *Energy  `json:"energy"`
	// Handshakes is set for an op that was timed over a network.
	Handshakes *Handshakes `json:"handshakes,omitempty"`
	// Messages is set where a study measured a real exchange's.
	Messages *Messages `json:"messages,omitempty"`
}

// Messages has the lengths of what the two parties to a key exchange sent.
type Messages struct {
	PublicBytes     Count `json:"public_bytes"`
	CiphertextBytes Count `json:"ciphertext_bytes"`
}

// Handshakes describes the single handshakes behind a row.
type Handshakes struct {
	Completed int `json:"completed"`
	Failed    int `json:"failed"`
	// FirstFailure says why the first of those that failed did.
	FirstFailure string `json:"first_failure,omitempty"`
	// P99 is the time that 99 % of them stayed within. Of fewer than 100, it is the longest.
	P99 *float64 `json:"p99_ns"`
	// The most that the client sent and received in one, without TCP's headers.
	SentBytes     Count `json:"sent_bytes"`
	ReceivedBytes Count `json:"received_bytes"`
	// RoundTrips is how many those bytes take on a connection that is open and loses
	// nothing. It is worked out from the first window, and not measured.
	RoundTrips Count `json:"round_trips,omitempty"`
}

// Label tells the row's contestant from the others of its scheme and op.
func (r *Result) Label() string {
	parts := []string{r.Impl, r.Build, r.ISA, r.Variant}
	if r.Threads > 1 {
		parts = append(parts, strconv.Itoa(r.Threads)+" threads")
	}
	return strings.Join(slices.DeleteFunc(parts, isEmpty), " ")
}

// A Sample is one slice: a batch of ops, timed as a whole.
type Sample struct {
	Round int `json:"round"`
	// Ops is how many ops each thread ran, and NS the mean time of one.
	Ops int     `json:"ops"`
	NS  float64 `json:"ns"`
}

// A Timing summarises slices, in nanoseconds per op. The intervals are at 95 %,
// and nil with fewer than six slices.
type Timing struct {
	Median float64  `json:"median"`
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`

	Mean     float64  `json:"mean"`
	MeanLow  *float64 `json:"mean_low"`
	MeanHigh *float64 `json:"mean_high"`
}

// A Window is a stretch of time in which one op ran alone, for a meter's sake.
type Window struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
	// Ops counts the ops of all threads together.
	Ops int64 `json:"ops"`
	// Joules is the energy of the whole window, if a meter or a log covered it.
	Joules *float64 `json:"joules"`
	// CPUShare is set if other programs had the op's core for much of the window. It is
	// the part of the window, and so of its joules, that was the op's.
	CPUShare *float64 `json:"cpu_share,omitempty"`
}

// Energy is what one op costs, with idle power not subtracted.
type Energy struct {
	Joules float64  `json:"joules"`
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`
	// Watts is the mean power while the op ran, and IdleWatts that in between.
	Watts     *float64 `json:"watts"`
	IdleWatts *float64 `json:"idle_watts"`
	// Source names the meter or the log.
	Source string `json:"source"`
	// Estimate marks a figure worked out from time and an assumed power.
	Estimate bool `json:"estimate"`
}

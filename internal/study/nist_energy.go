package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/present/units"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

const (
	// schemesPerRace bounds the processes that run at once, and what an interruption loses.
	schemesPerRace = 6

	implLiboqs, implSubmission = "liboqs", "submission"
)

var (
	nistKinds = []bench.Kind{bench.KindKEM, bench.KindEncryption, bench.KindSignature}
	// nistCalls has the three calls of each kind's interface.
	nistCalls = map[bench.Kind][]string{
		bench.KindKEM:        {bench.OpKeygen, bench.OpEncaps, bench.OpDecaps},
		bench.KindEncryption: {bench.OpKeygen, bench.OpEncrypt, bench.OpDecrypt},
		bench.KindSignature:  {bench.OpKeygen, bench.OpSign, bench.OpVerify},
	}
)

func init() {
	register(Study{
		Name:    "nist-energy",
		Title:   "Post-quantum schemes ranked by energy, within each kind and level",
		Source:  thesisSource,
		Machine: thesisMachine,
		Total:   10 * time.Second,
		Windows: thesisWindows,
		Pick:    nistPick,
		Split:   nistSplit,
		Judge:   judgeNIST,
	})
}

func nistPick(impl bench.Implementation) []string {
	s := impl.Scheme
	postQuantum := s.NISTLevel > 0 || s.QuantumBits > 0 || s.Family == "isogeny" ||
		slices.Contains([]bench.Status{bench.StatusStandard, bench.StatusCandidate, bench.StatusSuperseded}, s.Status)
	if impl.Name == implSubmission || impl.Name == implLiboqs || impl.Name == catalog.Ours && impl.Variant == "" && postQuantum {
		return nistCalls[s.Kind]
	}
	return nil
}

// compareGroups orders schemes by kind and level, those of no known level last.
func compareGroups(a, b bench.Scheme) int {
	const unknown = 1 << 30
	return cmp.Or(slices.Index(nistKinds, a.Kind)-slices.Index(nistKinds, b.Kind),
		cmp.Compare(cmp.Or(claimedLevel(a), unknown), cmp.Or(claimedLevel(b), unknown)))
}

// nistSplit puts a few schemes of one group in each race.
func nistSplit(entrants []bench.Implementation) (races [][]bench.Implementation) {
	entrants = slices.SortedStableFunc(slices.Values(entrants), func(a, b bench.Implementation) int {
		return cmp.Or(compareGroups(a.Scheme, b.Scheme), cmp.Compare(a.Scheme.Name, b.Scheme.Name))
	})
	schemes := 0
	for i, impl := range entrants {
		if i == 0 || impl.Scheme.Name != entrants[i-1].Scheme.Name {
			if i == 0 || schemes == schemesPerRace || compareGroups(impl.Scheme, entrants[i-1].Scheme) != 0 {
				races, schemes = append(races, nil), 0
			}
			schemes++
		}
		races[len(races)-1] = append(races[len(races)-1], impl)
	}
	return races
}

// A finisher is one contestant's three calls.
type finisher struct {
	scheme bench.Scheme
	// row is any one of its rows. calls has nil for one that was not measured.
	row   *bench.Result
	calls cost
}

// finishers returns the contestants that have a time, group by group.
func finishers(r *bench.Results) (groups [][]*finisher) {
	var all []*finisher
	known := map[[2]string]*finisher{}
	for _, row := range r.Results {
		scheme, key := r.Scheme(row.Scheme), [2]string{row.Scheme, row.Label()}
		call := slices.Index(nistCalls[scheme.Kind], row.Op)
		if row.NS == nil || call < 0 {
			continue
		}
		if known[key] == nil {
			known[key] = &finisher{scheme, row, make(cost, len(nistCalls[scheme.Kind]))}
			all = append(all, known[key])
		}
		known[key].calls[call] = row
	}
	slices.SortStableFunc(all, func(a, b *finisher) int { return compareGroups(a.scheme, b.scheme) })
	for i, f := range all {
		if i == 0 || compareGroups(f.scheme, all[i-1].scheme) != 0 {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], f)
	}
	return groups
}

// A criterion is what contestants are ranked by.
type criterion struct {
	name string
	// of gives a measured row's figure, if it has one.
	of   func(*bench.Result) (bench.Estimate, bool)
	word func(float64) string
	// advice says how to narrow the figure's interval.
	advice string
}

var (
	timeTaken  = criterion{"time", func(row *bench.Result) (bench.Estimate, bool) { return row.Time(), true }, quantity.Time, raiseTime}
	energyUsed = criterion{"energy", energy.PerOp, quantity.Joules, raiseWindows}
)

// total adds up the calls, if each has a figure. It adds up the ends of their
// intervals too, if each has one.
func (y criterion) total(calls cost) (bench.Estimate, bool) {
	var sum, low, high float64
	hasInterval := true
	for _, row := range calls {
		if row == nil {
			return bench.Estimate{}, false
		}
		e, ok := y.of(row)
		if !ok {
			return bench.Estimate{}, false
		}
		sum += e.Value
		if e.Low == nil || e.High == nil {
			hasInterval = false
			continue
		}
		low += *e.Low
		high += *e.High
	}
	if !hasInterval {
		return bench.Estimate{Value: sum}, true
	}
	return bench.Estimate{Value: sum, Low: &low, High: &high}, true
}

func (y criterion) cell(calls ...*bench.Result) string {
	if sum, ok := y.total(calls); ok {
		return y.word(sum.Value)
	}
	return units.Missing
}

func judgeNIST(r *bench.Results) (tables []bench.Table, _ []bench.Claim) {
	groups := finishers(r)
	for _, group := range groups {
		tables = append(tables, ranking(group))
	}
	if len(tables) > 0 {
		tables[len(tables)-1].Note = "Each ranking is by the three calls together, on messages of 32 bytes. Levels are the submitters' claims. " +
			"Schemes race a few at a time, so drift between races can swap close neighbours." + idleNote(r)
	}
	return tables, []bench.Claim{compilerClaim(groups, energyUsed), compilerClaim(groups, timeTaken)}
}

// ranking orders a group by energy if any of it has that, and else by time.
// Contestants that lack a call's figure come last, unranked.
func ranking(group []*finisher) bench.Table {
	y := timeTaken
	if slices.ContainsFunc(group, func(f *finisher) bool { _, ok := energyUsed.total(f.calls); return ok }) {
		y = energyUsed
	}
	place := func(f *finisher) float64 {
		if sum, ok := y.total(f.calls); ok {
			return sum.Value
		}
		return math.Inf(1)
	}
	slices.SortStableFunc(group, func(a, b *finisher) int { return cmp.Compare(place(a), place(b)) })

	scheme, level := group[0].scheme, "no known level"
	if n := claimedLevel(scheme); n > 0 {
		level = fmt.Sprint("level ", n)
	}
	t := bench.Table{
		Title:  fmt.Sprintf("%s, %s, by %s", scheme.Kind, level, y.name),
		Header: slices.Concat([]string{"#", "scheme", "code"}, nistCalls[scheme.Kind], []string{"all three"}),
	}
	_, estimated, _ := group[0].calls.joules()
	if y.name == energyUsed.name {
		t.Header = append(t.Header, "time")
	} else if estimated {
		t.Header = append(t.Header, "estimate")
	}
	for i, f := range group {
		rank := fmt.Sprint(i + 1)
		if math.IsInf(place(f), 1) {
			rank = units.Missing
		}
		row := []string{rank, fmt.Sprintf("%s (%s)", f.scheme.Name, cmp.Or(f.scheme.Status, "unknown")), code(f.row)}
		for _, call := range f.calls {
			row = append(row, y.cell(call))
		}
		row = append(row, y.cell(f.calls...))
		if joules, _, ok := f.calls.joules(); y.name == energyUsed.name {
			row = append(row, timeTaken.cell(f.calls...))
		} else if estimated {
			row = append(row, map[bool]string{true: quantity.Joules(joules), false: units.Missing}[ok])
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// code says whose a row is. A submission's folder is left out where it only repeats
// the scheme's name.
func code(row *bench.Result) string {
	short := *row
	if strings.Contains(catalog.Letters(row.Scheme), catalog.Letters(row.Variant)) {
		short.Variant = ""
	}
	return short.Label()
}

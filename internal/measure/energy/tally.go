// Package energy gives a race's ops their joules. A live meter and a saved log
// both come down to spans of power, which are laid over the race's windows.
package energy

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

const (
	// A window is covered if spans take up this share of it.
	covered = 0.99
	// A window needs about three samples of power. A counter is read at the
	// window's edges, and so needs only the one span between them.
	minSamples, minCounterSamples = 2.5, 0.9
)

// A windowSum is what the spans have added to one window.
type windowSum struct {
	window *bench.Window
	// row is nil for an idle window.
	row        *bench.Result
	start, end float64
	// samples counts the spans, those at the edges in proportion.
	joules, seconds, samples float64
	// innerJoules and innerSeconds are of the spans that lie wholly inside.
	innerJoules, innerSeconds float64
	// figure is the window's joules, once settled, if it has any.
	figure *float64
}

// A tally lays spans over all the windows of a race.
type tally struct {
	results *bench.Results
	windows []*windowSum // in order of time
}

func newTally(results *bench.Results) *tally {
	t := &tally{results: results}
	addWindows := func(row *bench.Result, windows []bench.Window) {
		for i := range windows {
			w := &windows[i]
			t.windows = append(t.windows, &windowSum{window: w, row: row, start: powerlog.Seconds(w.Start), end: powerlog.Seconds(w.End)})
		}
	}
	addWindows(nil, results.Method.Idle)
	for _, row := range results.Results {
		addWindows(row, row.Windows)
	}
	slices.SortFunc(t.windows, func(a, b *windowSum) int { return cmp.Compare(a.start, b.start) })
	return t
}

// add cuts a span at the edges of the windows that it meets.
func (t *tally) add(span powerlog.Span) {
	first := sort.Search(len(t.windows), func(i int) bool { return t.windows[i].end > span.Start })
	for _, s := range t.windows[first:] {
		if s.start >= span.End {
			break
		}
		from, to := max(s.start, span.Start), min(s.end, span.End)
		if from < to {
			s.joules += span.Joules(from, to)
			s.seconds += to - from
			s.samples += (to - from) / (span.End - span.Start)
		}
		// Only the sample at the span's end counts. The one at its start may be a
		// meter's mean over time before the window.
		if span.Start-span.Early >= s.start && span.End+span.Late <= s.end {
			s.innerJoules += span.EndWatts * (span.End - span.Start)
			s.innerSeconds += span.End - span.Start
		}
	}
}

// A fault is why a window has no figure.
type fault int

const (
	noFault fault = iota
	notCovered
	tooFewSamples
	readsZero
)

var faultTexts = [...]string{
	notCovered:    "are not covered by the %s, and have no figure.",
	tooFewSamples: "hold too few of the %s's samples, and have no figure. Sample more often, or raise --time.",
	readsZero:     "read zero in the %s, which is no measurement. Try another --domain.",
}

// A shortfall says which of the ops' windows have no figure.
type shortfall struct {
	all int
	// rows has, for each fault, the row's ID of each window with that fault.
	rows [len(faultTexts)][]string
}

// measure works out each window's figure, and leaves the results as they are.
// edgesRead says that the spans come from a counter read at each edge.
func (t *tally) measure(edgesRead bool) (missing shortfall) {
	for _, s := range t.windows {
		fault := s.measure(edgesRead)
		if s.row != nil {
			missing.all++
			missing.rows[fault] = append(missing.rows[fault], s.row.ID)
		}
	}
	return missing
}

// measure takes the window's power from the samples inside it, since those at its
// edges mix the op with the idle time around it.
func (s *windowSum) measure(edgesRead bool) fault {
	joules, seconds, enough := s.innerJoules, s.innerSeconds, minSamples
	if edgesRead {
		joules, seconds, enough = s.joules, s.seconds, minCounterSamples
	}
	length := s.end - s.start
	switch {
	case length <= 0 || s.seconds < covered*length:
		return notCovered
	case s.samples < enough || seconds == 0:
		return tooFewSamples
	case joules <= 0:
		return readsZero
	}
	s.figure = new(joules / seconds * length)
	return noFault
}

// write gives the rows that have a figure their joules, in place of any from
// before. It returns the IDs of the other rows that keep measured joules.
func (t *tally) write(source string) (kept []string) {
	renewed := map[*bench.Result]bool{}
	for _, s := range t.windows {
		renewed[s.row] = renewed[s.row] || s.figure != nil
	}
	for _, s := range t.windows {
		if renewed[s.row] {
			s.window.Joules = s.figure
		}
	}
	idle := t.idleWatts()
	for _, row := range t.results.Results {
		if joules, ok := PerOp(row); ok && renewed[row] {
			watts, _ := Power(row)
			row.Energy = &bench.Energy{
				Joules: joules.Value, Low: joules.Low, High: joules.High, Watts: &watts.Value, IdleWatts: idle, Source: source,
			}
		} else if row.Energy != nil && !row.Energy.Estimate {
			kept = append(kept, row.ID)
		}
	}
	return kept
}

// idleWatts returns the median power of the longest idle windows with a figure.
// The short ones follow an op at once, and see the end of its load.
func (t *tally) idleWatts() *float64 {
	idle := slices.DeleteFunc(slices.Clone(t.windows), func(s *windowSum) bool { return s.row != nil || s.figure == nil })
	longest := 0.0
	for _, s := range idle {
		longest = max(longest, s.end-s.start)
	}
	var watts []float64
	for _, s := range idle {
		if length := s.end - s.start; length > longest/2 {
			watts = append(watts, *s.figure/length)
		}
	}
	if watts == nil {
		return nil
	}
	return new(bench.Median(watts).Value)
}

// warnings say which windows have no figure. what is "log" or "meter".
func (missing shortfall) warnings(what string) (list []bench.Warning) {
	for fault := notCovered; fault <= readsZero; fault++ {
		if rows := missing.rows[fault]; rows != nil {
			text := fmt.Sprintf("%d of %d windows ", len(rows), missing.all) + fmt.Sprintf(faultTexts[fault], what)
			list = append(list, bench.Warning{Text: text, Rows: slices.Compact(slices.Sorted(slices.Values(rows)))})
		}
	}
	return list
}

func (missing shortfall) warn(results *bench.Results, what string) {
	for _, w := range missing.warnings(what) {
		warn(results, w.Text, w.Rows...)
	}
}

func warn(results *bench.Results, text string, rows ...string) {
	results.Warn(bench.WarnEnergy, "Energy: "+text, rows...)
}

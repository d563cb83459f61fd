package energy

import (
	"sort"
	"time"

	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

// lagsPerWindow is how many times its lag a slow meter's window must last.
const lagsPerWindow = 4

// minWindow returns the shortest window for which the meter gives a figure.
func (m *Meter) minWindow() time.Duration { return lagsPerWindow * m.lag }

// settledSpan returns a span from start to end, at the mean power of a slow meter's
// readings there. Those at the start are left out, as they still show what ran
// before. It reports false if the window is too short, or readings are missing.
func (m *Meter) settledSpan(spans []powerlog.Span, start, end float64) (powerlog.Span, bool) {
	if end-start < m.minWindow().Seconds() {
		return powerlog.Span{}, false
	}
	settled := start + m.lag.Seconds()
	first := sort.Search(len(spans), func(i int) bool { return spans[i].Start >= settled })
	var joules, seconds, extent float64
	for _, span := range spans[first:] {
		if span.End > end {
			break
		}
		joules += span.Joules(span.Start, span.End)
		seconds += span.End - span.Start
		extent = span.End - spans[first].Start
	}
	// A counter's spans go from update to update, so up to a lag is lost at each end.
	const maxDropped = 0.01
	slack := 2 * max(m.lag, minPeriod).Seconds()
	if seconds == 0 || seconds < (1-maxDropped)*extent || extent < (1-maxDropped)*(end-settled)-slack {
		return powerlog.Span{}, false
	}
	watts := joules / seconds
	return powerlog.Span{Start: start, End: end, StartWatts: watts, EndWatts: watts}, true
}

package powerlog

import (
	"fmt"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// These match the bases of columns whose names say what they count.
var (
	runningName = lazy.Regexp(`cumul|counter|running|since(start|boot|reset)|meterreading`)
	perRowName  = lazy.Regexp(`delta|interval|per(row|sample)`)
)

// energyMeaning tells a running total from the energy of each row: by the user's
// word, by the tool or the name, or because the figures rule one of the two out.
func (t *table) energyMeaning(c *column, values []float64) (meaning, error) {
	isPowercap := strings.HasSuffix(c.name, "energy_uj") // Linux's name for its counter
	switch {
	case t.Counts == perRow:
		return rowEnergy, nil
	case t.Counts == running || t.tool == toolEnergiBridge || runningName().MatchString(c.base):
		return runningTotal, nil
	case perRowName().MatchString(c.base):
		return rowEnergy, nil
	case fluctuates(values):
		return rowEnergy, nil
	case isPowercap || t.isTooMuchForARow(values):
		return runningTotal, nil
	}
	return 0, fmt.Errorf("the column %.40q may be a running total or the energy of each row; say which with --counts %s or --counts %s",
		c.name, running, perRow)
}

// fluctuates reports whether values go up and down as no running total can. A
// total falls only when it wraps or is reset, and then by more than half.
func fluctuates(values []float64) bool {
	var rises, falls int
	for i := 1; i < len(values); i++ {
		switch {
		case values[i] > values[i-1]:
			rises++
		case values[i] < values[i-1] && values[i] >= values[i-1]/2:
			falls++
		}
	}
	steps := len(values) - 1
	return falls > 0 && 4*min(rises, falls) >= steps
}

// isTooMuchForARow reports whether the head's joules, taken as those of each row,
// would be more than any machine draws.
func (t *table) isTooMuchForARow(joules []float64) bool {
	clock := newAxis(t)
	var seconds, sum float64
	for _, cells := range t.head {
		before, now, err := clock.advance(cells)
		if err != nil {
			return false
		}
		seconds += now - before
	}
	for _, x := range joules[1:] {
		sum += x
	}
	return sum > maxWatts*seconds
}

type counterValue struct{ joules, time float64 }

// An energyCounter turns a running total into samples. They go from one change
// of the total to the next, since a meter may update less often than it is logged.
type energyCounter struct {
	started bool
	// changed is the last value that differed from the one before, and latest the last of all.
	changed, latest counterValue
	// beforeFall is set for one step after the total has fallen.
	beforeFall *counterValue
}

// step returns the sample that ends with a value, if the total has changed.
func (c *energyCounter) step(now counterValue) (s sample, ok bool) {
	c.latest = now
	if !c.started {
		c.started = true
		c.changed = now
		return sample{}, false
	}
	from := c.changed
	if now.joules == from.joules || now.time == from.time {
		return sample{}, false
	}
	// A total that is back where it was has not wrapped: the logger failed to read it.
	if c.beforeFall != nil && now.joules >= c.beforeFall.joules {
		from = *c.beforeFall
	}
	c.beforeFall = nil
	if now.joules < from.joules {
		c.beforeFall = new(from)
	}
	c.changed = now
	return countedSample(from, now), true
}

// rest returns the sample from the last change to the last row, if they differ in time.
func (c *energyCounter) rest() (s sample, ok bool) {
	return countedSample(c.changed, c.latest), c.latest.time > c.changed.time
}

func countedSample(from, to counterValue) sample {
	watts := (to.joules - from.joules) / (to.time - from.time)
	return sample{start: from.time, end: to.time, watts: watts, isCounted: true, fromZero: from.joules == 0}
}

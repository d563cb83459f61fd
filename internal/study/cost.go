package study

import (
	"slices"

	"github.com/keyrace/keyrace/bench"
)

// A Cost is some rows that are added together, such as a server's keygen and
// decaps. It is unknown if it is empty or any of them is nil.
type Cost []*bench.Result

func (c Cost) known() bool { return len(c) > 0 && !slices.Contains(c, nil) }

// Total returns one row whose slices are the rows' times added round by round.
// It returns nil if the cost is unknown, or if there is no round in which all ran.
func (c Cost) Total() *bench.Result {
	if !c.known() {
		return nil
	}
	total := new(bench.Result)
	total.Random = slices.ContainsFunc(c, func(row *bench.Result) bool { return row.Random })
	for _, first := range c[0].Samples {
		if ns, ok := c.timeInRound(first.Round); ok {
			total.Samples = append(total.Samples, bench.Sample{Round: first.Round, Ops: first.Ops, NS: ns})
		}
	}
	if len(total.Samples) == 0 {
		return nil
	}
	total.NS = bench.Summarize(total.Samples)
	return total
}

// timeInRound adds the rows' slices of one round, if each has one.
func (c Cost) timeInRound(round int) (ns float64, ok bool) {
	for _, row := range c {
		i := slices.IndexFunc(row.Samples, func(s bench.Sample) bool { return s.Round == round })
		if i < 0 {
			return 0, false
		}
		ns += row.Samples[i].NS
	}
	return ns, true
}

// TimeRatio returns the time of a divided by that of b, if both are known.
func TimeRatio(a, b Cost) (bench.Estimate, bool) {
	totalA, totalB := a.Total(), b.Total()
	if totalA == nil || totalB == nil {
		return bench.Estimate{}, false
	}
	return bench.Compare(totalA, totalB)
}

// A Metric reads one figure of a measured row, if the row has it.
type Metric func(*bench.Result) (bench.Estimate, bool)

// Time is the [Metric] of nanoseconds per op.
func Time(row *bench.Result) (bench.Estimate, bool) { return row.Time(), true }

// Sum adds a metric over the rows, if each has it. It adds the ends of their
// intervals too, if each has one. Unlike [Cost.Total], it needs no common round.
func (c Cost) Sum(metric Metric) (bench.Estimate, bool) {
	if !c.known() {
		return bench.Estimate{}, false
	}
	var sum, low, high float64
	hasInterval := true
	for _, row := range c {
		figure, ok := metric(row)
		if !ok {
			return bench.Estimate{}, false
		}
		sum += figure.Value
		if figure.Low == nil || figure.High == nil {
			hasInterval = false
			continue
		}
		low += *figure.Low
		high += *figure.High
	}
	if !hasInterval {
		return bench.Estimate{Value: sum}, true
	}
	return bench.Estimate{Value: sum, Low: &low, High: &high}, true
}

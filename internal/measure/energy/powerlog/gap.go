package powerlog

import (
	"maps"
	"math"
	"slices"
)

// A gap is a span of over gapRatio times the median length, and over minGap
// seconds. Shorter delays are normal for a logger on a busy machine.
const gapRatio, minGap = 10, 2

// classesPerDoubling sets how finely spans are sorted by length.
const classesPerDoubling = 8

// A subtotal is the sum of some spans.
type subtotal struct {
	spans           int
	seconds, joules float64
}

func (s *subtotal) add(other subtotal) {
	s.spans += other.spans
	s.seconds += other.seconds
	s.joules += other.joules
}

func lengthClass(seconds float64) int {
	return int(math.Round(classesPerDoubling * math.Log2(seconds)))
}

// splitGaps adds up the series' gaps apart from its other spans. A running total
// has none, since the meter counts on while nothing is logged.
func (s *series) splitGaps() (others, gaps subtotal) {
	classes := slices.Sorted(maps.Keys(s.byLength))
	limit := lengthClass(max(gapRatio*s.medianLength(classes), minGap))
	for _, class := range classes {
		if class > limit && !s.last.isCounted {
			gaps.add(s.byLength[class])
		} else {
			others.add(s.byLength[class])
		}
	}
	return others, gaps
}

// medianLength returns the seconds of the median span. classes are those in use, in order.
func (s *series) medianLength(classes []int) float64 {
	all := 0
	for _, sum := range s.byLength {
		all += sum.spans
	}
	var middle subtotal
	seen := 0
	for _, class := range classes {
		middle = s.byLength[class]
		seen += middle.spans
		if 2*seen >= all {
			break
		}
	}
	return middle.seconds / float64(middle.spans)
}

package powerlog

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	// No machine draws over maxWatts. Over highWatts, a row that is spikeRatio times
	// both its neighbours comes of a counter that wrapped.
	maxWatts, highWatts = 50e3, 2e3
	spikeRatio          = 20
	// mostNamed is how many dropped rows are named.
	mostNamed = 10
)

// A sample is one domain's power in one row: the mean from start to end, or a
// reading at end.
type sample struct {
	start, end, watts float64
	isReading         bool
	// isCounted marks the step of a running total, which holds however long it took.
	isCounted bool
	// fromZero marks such a step from zero, which a logger may write before its first reading.
	fromZero bool
	line     int
	// early and late are as in a [Span].
	early, late float64
}

func (s sample) isPossible() bool { return s.watts >= 0 && s.watts <= maxWatts }

// A series turns one domain's samples into spans, and adds them up. It holds each
// sample back until it has seen the next.
type series struct {
	domain Domain
	each   func(Domain, Span)
	// held is the mean of so many rows with one time, and last the sample before it.
	held, last sample
	heldRows   int
	// kept and dropped count the samples. afterDrop says that the latest was dropped.
	kept, dropped int
	afterDrop     bool
	firstDropped  []sample

	start, end float64
	hasPower   bool
	// byLength adds up the spans in classes of length, so that gaps can be told
	// apart at the end, when the usual length is known.
	byLength map[int]subtotal
	// The longest span lasts so many seconds, and ends on longestLine.
	longest     float64
	longestLine int
}

// add gives a sample to its domain's series.
func (r *reader) add(domain Domain, s sample) {
	if !s.isReading && s.end <= s.start {
		return
	}
	if r.series[domain] == nil {
		r.series[domain] = &series{domain: domain, each: r.Each, byLength: map[int]subtotal{}}
	}
	r.series[domain].add(s)
}

func (s *series) add(next sample) {
	if s.heldRows > 0 && next.isReading && next.end == s.held.end && next.isPossible() && s.held.isPossible() {
		s.heldRows++
		s.held.watts += (next.watts - s.held.watts) / float64(s.heldRows)
		return
	}
	s.release(next.watts)
	s.held, s.heldRows = next, 1
}

// release counts or drops the sample that is held. nextWatts is NaN after the last.
func (s *series) release(nextWatts float64) {
	if s.heldRows == 0 {
		return
	}
	now := s.held
	if !now.isPossible() || s.isSpike(nextWatts) {
		s.dropped++
		s.afterDrop = true
		if len(s.firstDropped) < mostNamed {
			s.firstDropped = append(s.firstDropped, now)
		}
		return
	}
	span := Span{Start: now.start, End: now.end, StartWatts: now.watts, EndWatts: now.watts, Early: now.early, Late: now.late}
	switch {
	case now.isReading && s.kept == 0:
		span.Start = span.End
	case now.isReading:
		span.Start, span.StartWatts = s.last.end, s.last.watts
	case s.afterDrop && s.kept > 0:
		span.Start = s.last.end // This mean stands in for those dropped.
	}
	s.last, s.afterDrop = now, false
	s.kept++
	if span.End > span.Start {
		s.count(span)
	}
}

func (s *series) isSpike(nextWatts float64) bool {
	var neighbours []float64
	if s.kept > 0 {
		neighbours = append(neighbours, s.last.watts)
	}
	if !math.IsNaN(nextWatts) && nextWatts <= maxWatts {
		neighbours = append(neighbours, nextWatts)
	}
	isSuspect := s.held.watts > highWatts || s.held.fromZero && nextWatts > 0
	return isSuspect && neighbours != nil && s.held.watts > spikeRatio*slices.Max(neighbours)
}

func (s *series) count(span Span) {
	if len(s.byLength) == 0 {
		s.start = span.Start
	}
	s.end = span.End
	seconds := span.End - span.Start
	joules := span.Joules(span.Start, span.End)
	s.hasPower = s.hasPower || joules > 0
	class := lengthClass(seconds)
	sum := s.byLength[class]
	sum.add(subtotal{spans: 1, seconds: seconds, joules: joules})
	s.byLength[class] = sum
	if seconds > s.longest {
		s.longest, s.longestLine = seconds, s.last.line
	}
	if s.each != nil {
		s.each(s.domain, span)
	}
}

// droppedRows names the first rows that were dropped.
func (s *series) droppedRows() string {
	var rows []string
	for _, row := range s.firstDropped {
		rows = append(rows, fmt.Sprintf("line %d (%.6g W)", row.line, row.watts))
	}
	text := strings.Join(rows, ", ")
	if more := s.dropped - len(rows); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}

// check refuses a series that has lost so many rows that the rest are in doubt too.
func (s *series) check() error {
	if s.dropped < 2 || 3*s.dropped <= s.kept {
		return nil
	}
	cure := "check the column's unit, and give the right one with --unit"
	switch first := s.firstDropped[0]; {
	case first.watts < 0 && first.isCounted:
		cure = "a running total cannot fall so often; if the column is the energy of each row, say so with --counts per-row"
	case first.watts < 0:
		cure = "if the meter counts discharge as negative, drop the minus signs"
	}
	return fmt.Errorf("%d of %d rows have a power of %s that no machine could draw: %s; %s",
		s.dropped, s.dropped+s.kept, s.domain, s.droppedRows(), cure)
}

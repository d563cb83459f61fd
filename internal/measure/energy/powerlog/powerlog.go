// Package powerlog reads the logs of power meters: Intel Power Gadget, turbostat,
// perf stat, powermetrics, HWiNFO and tables of other programs. It tells them apart
// by content, and reads them as a stream, in memory that does not grow with the
// log. What a log leaves open is refused, with the option that settles it.
package powerlog

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/keyrace/keyrace/internal/measure/energy/logsummary"
)

// A Summary is what [Read] returns.
type Summary = logsummary.Summary

// A Total is one domain's part of a [Summary].
type Total = logsummary.Total

// A Domain is the part of a machine that a figure covers.
type Domain = logsummary.Domain

// The domains.
const (
	Package Domain = "package" // the sockets
	Cores   Domain = "cores"   // part of the package
	GPU     Domain = "gpu"     // part of the package
	DRAM    Domain = "dram"    // on x86, not part of the package
	System  Domain = "system"  // all of the above, and more
)

// Domains lists every domain.
var Domains = []Domain{Package, Cores, GPU, DRAM, System}

// A Span is the time between two samples, over which power changes in a straight
// line. Times are Unix seconds.
type Span struct {
	Start, End           float64
	StartWatts, EndWatts float64
	// Early and Late say how many seconds before or after its times the span may
	// really have been, as where a log's clock shows whole seconds.
	Early, Late float64
}

// Joules returns the energy of the part of the span between two of its times.
func (s Span) Joules(from, to float64) float64 {
	middle := ((from - s.Start) + (to - s.Start)) / 2 / (s.End - s.Start)
	return (s.StartWatts + (s.EndWatts-s.StartWatts)*middle) * (to - from)
}

// Seconds returns t in Unix seconds.
func Seconds(t time.Time) float64 { return float64(t.Unix()) + float64(t.Nanosecond())/1e9 }

// Options supply what a log does not say.
type Options struct {
	// Interval is the time between rows, for a log with no times.
	Interval time.Duration
	// Column and TimeColumn give the columns of figures and of times, each by its
	// name or its number from 1, in place of the usual ones.
	Column, TimeColumn string
	// Unit is that of the figures. TimeUnit is that of the times, or "days", "mm:ss" or "hh:mm".
	Unit, TimeUnit string
	// Volts is the voltage that goes with a column of current.
	Volts float64
	// PowerFactor is the share of volts times amperes that is power, for mains.
	PowerFactor float64
	// Gaps says what becomes of the time in which the log has no rows: [SkipGaps] or [JoinGaps].
	Gaps string
	// Counts says whether a column of energy is "running" or "per-row".
	Counts string
	// Decimal is the decimal mark: "point" or "comma".
	Decimal string
	// Device chooses the rows of one device, where several take turns.
	Device string
	// Offset is added to the log's times.
	Offset time.Duration
	// Start and End are those of the run that the log is to be laid over, if any.
	// They give the zone and the date where the log has none. A log that counts
	// from zero is taken to begin at Start.
	Start, End time.Time
	// Each, if set, is given every span. Those of one domain come in order.
	Each func(Domain, Span)
}

// The values of [Options.Gaps].
const (
	SkipGaps = "skip" // leave that time out of the totals
	JoinGaps = "join" // interpolate across it
)

// Values of the other options.
const (
	days, minutesSeconds, hoursMinutes = "days", "mm:ss", "hh:mm"
	running, perRow                    = "running", "per-row"
)

var decimalMarks = map[string]byte{"point": '.', "comma": ','}

func (o Options) check() error {
	switch {
	case o.Unit != "" && !slices.Contains([]quantity{power, energy, current}, unitOf(o.Unit).of):
		return errors.New("--unit must be one of power, energy or current, such as W, mW, J, Wh or mA")
	case unitOf(o.TimeUnit).of != duration && !slices.Contains([]string{"", days, minutesSeconds, hoursMinutes}, o.TimeUnit):
		return errors.New("--time-unit must be ns, us, ms, s, min, h, days, mm:ss or hh:mm")
	case !slices.Contains([]string{"", running, perRow}, o.Counts):
		return errors.New("--counts must be running or per-row")
	case o.Decimal != "" && decimalMarks[o.Decimal] == 0:
		return errors.New("--decimal must be point or comma")
	case o.Volts < 0 || math.IsNaN(o.Volts) || math.IsInf(o.Volts, 0):
		return errors.New("--volts must be above zero, such as 3.3")
	case o.PowerFactor < 0 || o.PowerFactor > 1 || math.IsNaN(o.PowerFactor):
		return errors.New("--power-factor must be above zero and at most 1, such as 0.95")
	case !slices.Contains([]string{"", SkipGaps, JoinGaps}, o.Gaps):
		return errors.New("--gaps must be skip or join")
	}
	return nil
}

// A reader is one pass over a log.
type reader struct {
	Options
	lines   *lines
	summary Summary
	series  map[Domain]*series
	// candidates counts the lines that were tried as a table's header.
	candidates int
	// skipped counts the rows without figures, from the line firstSkipped to lastSkipped.
	skipped, firstSkipped, lastSkipped int
	// commandTime is the seconds that turbostat says its command took, or zero.
	commandTime float64
	// perfStarted is when perf says that it started, or zero.
	perfStarted time.Time
}

// Read adds up a log.
func Read(log io.Reader, options Options) (*Summary, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	r := &reader{Options: options, lines: newLines(log), summary: Summary{Warnings: []string{}}, series: map[Domain]*series{}}
	parse, err := r.recognise()
	if err == nil {
		err = parse()
	}
	if r.lines.err != nil {
		return nil, r.lines.err
	}
	if err != nil {
		return nil, err
	}
	return r.finish()
}

const (
	// maxPreamble is how much text may come before the header. turbostat describes
	// every CPU there.
	maxPreamble = 4 << 20
	// maxCandidates is how many lines of it may look like a header.
	maxCandidates = 50
)

var (
	errUnknown = errors.New("unknown format: it is not a log of Intel Power Gadget, turbostat, perf stat, powermetrics or HWiNFO, " +
		"nor CSV with a header such as time,watts")
	errPlist = errors.New("it is XML, as powermetrics writes with -f plist; record it again as text, without -f")
)

// recognise reads up to the first line that shows the format, and returns the
// function that reads on from there.
func (r *reader) recognise() (parse func() error, err error) {
	// A title can look like a header that lacks something, so the search goes on.
	// The fault of the widest such line is the one to report.
	err, widest := errors.New("the file is empty"), -1
	above := ""
	for r.lines.bytes < maxPreamble && r.lines.next() {
		line := r.lines.text
		switch {
		case strings.Contains(line, "<plist"):
			return nil, errPlist
		case isBlockHeading(line):
			return r.powermetrics, nil
		case isTurbostatHeader(line):
			return r.turbostat, nil
		case isPerfCount(line):
			return r.perf, nil
		case widest < 0:
			err, widest = errUnknown, 0
		}
		r.noteCommandTime(line)
		r.notePerfStart(line)
		if r.candidates >= maxCandidates {
			continue
		}
		t := newTable(r, line)
		fault := t.findColumns(above)
		if fault == nil {
			return t.read, nil
		}
		if !errors.Is(fault, errUnknown) && len(t.header) > widest {
			err, widest = r.lines.fault("%w", fault), len(t.header)
		}
		above = line
	}
	return nil, err
}

// skip notes that the current line lacks a figure.
func (r *reader) skip() {
	if r.skipped == 0 {
		r.firstSkipped = r.lines.number
	}
	if r.lastSkipped != r.lines.number {
		r.lastSkipped = r.lines.number
		r.skipped++
	}
}

func (r *reader) warn(format string, values ...any) {
	r.summary.Warnings = append(r.summary.Warnings, fmt.Sprintf(format, values...))
}

// origin returns the time of zero, for a log that counts from there.
func (r *reader) origin() float64 {
	r.summary.Floating = true
	if r.Start.IsZero() {
		return 0
	}
	return Seconds(r.Start) + r.Offset.Seconds()
}

func (r *reader) finish() (*Summary, error) {
	summary := &r.summary
	if r.skipped > 0 {
		r.warn("Rows skipped for lack of a figure: %d, the first on line %d.", r.skipped, r.firstSkipped)
	}
	for _, domain := range Domains {
		s := r.series[domain]
		if s == nil {
			continue
		}
		s.release(math.NaN())
		if err := s.check(); err != nil {
			return nil, err
		}
		if s.dropped > 0 {
			r.warn("Rows dropped for a power of %s that no machine could draw, as when a counter wraps: %s.", domain, s.droppedRows())
		}
		if err := r.addTotal(s); err != nil {
			return nil, err
		}
	}
	if summary.Domains == nil {
		return nil, errors.New("the log has no two samples of power at different times, so it spans no time")
	}
	// Where the cores are not measured, what powermetrics calls the package is the GPU alone.
	if cores := r.series[Cores]; summary.Tool == toolPowermetrics && cores != nil && !cores.hasPower {
		if total := summary.Domains[0]; total.Name == Package {
			total.Joules, total.Watts = nil, nil
			r.warn("The CPU reads zero throughout, so the package was not measured.")
		}
	}
	return summary, nil
}

// addTotal adds a series to the summary, if it spans any time.
func (r *reader) addTotal(s *series) error {
	if len(s.byLength) == 0 {
		return nil
	}
	counted, gaps := s.splitGaps()
	switch {
	case gaps.spans == 0:
	case r.Gaps == JoinGaps:
		counted.add(gaps)
	case r.Gaps == SkipGaps:
		r.warn("Gaps in the rows of %s are left out: %.6g s in all.", s.domain, gaps.seconds)
	default:
		return fmt.Errorf("line %d: the log has a gap of %.6g s before this row, in which the power is unknown; "+
			"leave gaps out with --gaps skip, or interpolate across them with --gaps join", s.longestLine, s.longest)
	}
	summary := &r.summary
	if summary.Domains == nil {
		summary.Start = s.start
	}
	summary.End = max(summary.End, s.end)
	total := &Total{Name: s.domain, Seconds: counted.seconds}
	if counted.joules > 0 {
		total.Joules = new(counted.joules)
		total.Watts = new(counted.joules / counted.seconds)
	}
	summary.Domains = append(summary.Domains, total)
	return nil
}

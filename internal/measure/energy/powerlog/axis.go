package powerlog

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// A count of seconds from earliestUnix on, which is in 2001, is a Unix time. A
// thousand times that is one in milliseconds, and so on.
const earliestUnix = 1e9

var fractionAtEnd = lazy.Regexp(`[.,]\d+$`)

var errBackwards = errors.New("the time runs backwards; sort the rows by time, or split the log here")

// An axis gives the time of each of a table's rows.
type axis struct {
	*table
	calendar calendar
	stamps   stampReader
	// timeOf returns a row's time. The first row decides how.
	timeOf     func(cells []string) (float64, error)
	last, step float64
	// rows counts those read, and bursts the long steps that follow a very short one.
	rows, bursts int
	// isFine says that some step was not a whole number of seconds.
	isFine bool
}

func newAxis(t *table) *axis { return &axis{table: t, calendar: calendar{Options: &t.Options}} }

// advance returns the times of the row before and of this one.
func (a *axis) advance(cells []string) (before, now float64, err error) {
	if a.timeOf == nil {
		if err := a.choose(cells); err != nil {
			a.timeOf = nil
			return 0, 0, err
		}
	}
	before = a.last
	now, err = a.timeOf(cells)
	if err != nil {
		return 0, 0, err
	}
	if now < before {
		return 0, 0, errBackwards
	}
	step := now - before
	if a.rows > 1 && step > 0.05 && step > 20*a.step {
		a.bursts++
	}
	a.isFine = a.isFine || math.Abs(step-math.Round(step)) > 1e-5
	a.last, a.step = now, step
	a.rows++
	return before, now, nil
}

// late returns how much later than its time a row may have been taken: a clock
// that shows whole seconds has cut off the rest.
func (a *axis) late() float64 {
	if a.isFine || a.summary.Floating {
		return 0
	}
	return 1
}

// choose settles how to find the time, and sets last to when the log began.
func (a *axis) choose(cells []string) (err error) {
	if a.times == nil {
		start := a.origin()
		a.last = start
		a.timeOf = func([]string) (float64, error) { return start + float64(a.rows)*a.Interval.Seconds(), nil }
		return nil
	}
	var stamps *column
	var counters []*counter
	for _, c := range a.times {
		count, err := a.counter(c, cells)
		_, isStamp := a.stamp(c, cells)
		switch {
		case err != nil && stamps == nil:
			return err
		case count != nil:
			counters = append(counters, count)
		case isStamp && stamps == nil:
			stamps = c
		}
	}
	if stamps != nil {
		// A count is the finer of the two, but "time" may also be how long something took.
		counters = slices.DeleteFunc(counters, func(c *counter) bool { return !a.agreesWithStamps(c, stamps) })
	}
	unix := slices.IndexFunc(counters, func(c *counter) bool { return c.first >= earliestUnix })
	switch {
	case unix >= 0:
		return a.useCounter(counters[unix], stamps, cells)
	case len(counters) > 1 && stamps == nil:
		return fmt.Errorf("several columns may hold the time; choose with --time-column: %s", list(a.times))
	case len(counters) > 0:
		return a.useCounter(counters[0], stamps, cells)
	case stamps != nil:
		a.timeOf = func(cells []string) (float64, error) { return a.place(stamps, cells) }
		a.last, err = a.timeOf(cells)
		return err
	}
	return errBadTime(a.times[0].cell(cells))
}

// A counter is a column of elapsed or Unix time.
type counter struct {
	// read returns a row's seconds, and first is those of the first row.
	read  func(cells []string) (float64, error)
	first float64
	// isDays marks a spreadsheet's dates.
	isDays bool
}

var (
	// stopwatchTime splits a time into the hours, if any, the minutes and the seconds.
	stopwatchTime = lazy.Regexp(`^(?:(\d{1,6}):)?(\d{1,6}):([0-5]\d(?:[.,]\d+)?)$`)
	stopwatchName = lazy.Regexp(`elapsed|^rel|runtime|uptime`)
)

// counter returns a column as a counter, or nil if its cell in the first row is no count.
func (a *axis) counter(c *column, cells []string) (*counter, error) {
	cell := c.cell(cells)
	parts := stopwatchTime().FindStringSubmatch(cell)
	if parts == nil {
		return a.numberCounter(c, cells)
	}
	form := normalize(c.name + a.TimeUnit)
	isShort := parts[1] == ""
	switch {
	case !isShort && !stopwatchName().MatchString(c.base):
		return nil, nil
	case !isShort || strings.ContainsAny(cell, ".,") || strings.Contains(form, "mmss") || strings.Contains(form, "minsec"):
		// It is a stopwatch's time.
	case a.date != nil || strings.Contains(form, "hhmm"):
		return nil, nil
	default:
		return nil, fmt.Errorf("%q may be minutes and seconds, or hours and minutes; say which with --time-unit %s or --time-unit %s",
			cell, minutesSeconds, hoursMinutes)
	}
	read := func(cells []string) (float64, error) {
		parts := stopwatchTime().FindStringSubmatch(c.cell(cells))
		if parts == nil {
			return 0, errBadTime(c.cell(cells))
		}
		return 3600*parseDigits(parts[1]) + 60*parseDigits(parts[2]) + parseDecimal(parts[3]), nil
	}
	first, err := read(cells)
	return &counter{read: read, first: first}, err
}

func (a *axis) numberCounter(c *column, cells []string) (*counter, error) {
	if _, isStamp := a.stamp(c, cells); isStamp {
		return nil, nil
	}
	if u := unitOf(a.TimeUnit); u.of == duration {
		c.unit = u
	}
	first, ok, err := c.value(a.table, cells)
	if !ok {
		return nil, err
	}
	count, scale := &counter{isDays: a.TimeUnit == days}, 1.0
	for first*scale >= 1000*earliestUnix {
		scale /= 1000
	}
	if count.isDays {
		scale = day
	} else if c.unit.of == unknown && len(a.times) == 1 {
		if err := a.checkSeconds(c, scale); err != nil {
			return nil, err
		}
	}
	count.first = first * scale
	count.read = func(cells []string) (float64, error) {
		x, ok, err := c.value(a.table, cells)
		if err == nil && !ok {
			err = errBadTime(c.cell(cells))
		}
		return x * scale, err
	}
	return count, nil
}

// checkSeconds refuses times with no unit where a logger may well have meant
// another than the format's, which is seconds. scale turns Unix times into seconds.
func (a *axis) checkSeconds(c *column, scale float64) error {
	values, _ := a.headValues(c)
	values = slices.Compact(values)
	var steps []float64
	for i := 1; i < len(values); i++ {
		steps = append(steps, values[i]-values[i-1])
	}
	if steps == nil {
		return nil
	}
	step := median(steps)
	isUnix := values[0] >= earliestUnix
	// Loggers that count milliseconds seldom log more often than every 10.
	mayBeMilliseconds := step >= 100 || step >= 10 && len(steps) >= 50
	// A count of micro- or nanoseconds since boot can look like a Unix time, but its steps cannot.
	const longestUnixStep = 3600
	switch {
	case isDayNumber(values[0]) && step < 0.045:
		return errors.New("the times may be seconds, or a spreadsheet's count of days; say which with --time-unit s or --time-unit days")
	case !isUnix && mayBeMilliseconds, isUnix && step*scale > longestUnixStep:
		return fmt.Errorf("the times have no unit, and a step of %g may not be seconds; give the unit with --time-unit, such as s or ms", step)
	}
	return nil
}

// agreesWithStamps reports whether a counter and the stamps agree over the first rows.
func (a *axis) agreesWithStamps(c *counter, stamps *column) bool {
	if a.tool == toolGadget || a.head == nil {
		return true
	}
	first, last := a.head[0], a.head[min(len(a.head)-1, 100)]
	scratch := newAxis(a.table)
	start, _ := scratch.place(stamps, first)
	end, _ := scratch.place(stamps, last)
	count, err := c.read(last)
	resolution := 1.0
	if strings.Count(stamps.cell(first), ":") == 1 {
		resolution = 60
	}
	return err == nil && count > c.first && math.Abs(count-c.first-(end-start)) < resolution
}

// useCounter takes the time from a counter. If it is no Unix time, the column of
// stamps, if there is one, says when it began.
func (a *axis) useCounter(c *counter, stamps *column, cells []string) error {
	var zero float64
	switch {
	case c.isDays:
		_, zone := a.Start.Zone()
		zero = spreadsheetEpoch - float64(zone) + a.Offset.Seconds()
	case c.first >= earliestUnix:
		zero = a.Offset.Seconds()
	case stamps != nil:
		now, err := a.place(stamps, cells)
		if err != nil {
			return err
		}
		zero = now - c.first
	default:
		zero = a.origin()
	}
	a.last = zero + c.first
	if a.tool == toolGadget && c.first < earliestUnix {
		a.last = zero // Its first row already holds energy.
	}
	a.timeOf = func(cells []string) (float64, error) {
		count, err := c.read(cells)
		return zero + count, err
	}
	return nil
}

func (a *axis) stamp(c *column, cells []string) (stamp, bool) {
	s, ok := a.stamps.parse(c.cell(cells))
	if s.date == "" && a.date != nil {
		s.date = a.date.cell(cells)
		// A spreadsheet may have given the date a time of its own, at midnight.
		if strings.Contains(s.date, ":") {
			dated, _ := parseStamp(s.date)
			s.date = dated.date
		}
	}
	return s, ok
}

func (a *axis) place(c *column, cells []string) (float64, error) {
	s, ok := a.stamp(c, cells)
	if !ok {
		return 0, errBadTime(c.cell(cells))
	}
	return a.calendar.place(s)
}

func errBadTime(text string) error {
	return fmt.Errorf("cannot read %.40q as a time of day or a number of seconds; write it as 2025-02-01 13:32:31.5", text)
}

// finish refuses rows that come in bursts, as those of several devices do.
func (a *axis) finish() error {
	a.summary.Undated = a.calendar.started && a.calendar.last.date == ""
	// A clock that shows whole seconds puts the rows of one fast meter in bursts too.
	showsFractions := a.isFine || a.times != nil && a.head != nil && fractionAtEnd().MatchString(a.times[0].cell(a.head[0]))
	if showsFractions && a.bursts >= 3 && 10*a.bursts >= a.rows {
		return errors.New("the rows come in bursts, as those of several devices do, and no column names the devices; " +
			"log one device, or add a column named device")
	}
	return nil
}

package powerlog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

const toolTurbostat = "turbostat"

// turbostatColumns has the names, in lower case, of the columns of mean watts and
// of those that --Joules puts in their place.
var turbostatColumns = map[string]Domain{
	"pkgwatt": Package, "corwatt": Cores, "gfxwatt": GPU, "ramwatt": DRAM, "syswatt": System,
	"pkg_j": Package, "cor_j": Cores, "gfx_j": GPU, "ram_j": DRAM, "sys_j": System,
}

var (
	turbostatHeader = lazy.Regexp(`(?i)(^|[\s,;"])(pkg|cor|gfx|ram|sys)(watt|_j)([\s,;"]|$)`)
	// commandTime is how long the command took, when turbostat was given one to run.
	commandTime = lazy.Regexp(`^\s*(\d{1,9}\.\d+) sec\s*$`)
)

// isTurbostatHeader tells the header from a command line that names its columns.
func isTurbostatHeader(line string) bool {
	return turbostatHeader().MatchString(line) && !strings.Contains(line, "--")
}

// A turbostatLog is a table for each interval. Only the summary row of each is
// read: it is the sum over sockets.
type turbostatLog struct {
	*table
	headerLine string
	power      []*column
	clock      *column
	// place, if not nil, tells the CPUs apart.
	place *column
	// inTable counts the rows since the header.
	inTable int
	last    float64
	started bool
}

func (r *reader) turbostat() error {
	r.summary.Tool = toolTurbostat
	log := new(turbostatLog)
	for more := true; more; more = r.lines.next() {
		var err error
		if line := r.lines.text; !strings.ContainsAny(line, "WwJj") || !isTurbostatHeader(line) {
			err = log.readRow(line)
		} else {
			err = log.readHeader(r, line)
		}
		if err != nil {
			return r.lines.fault("%w", err)
		}
	}
	return nil
}

func (l *turbostatLog) readHeader(r *reader, line string) error {
	if l.inTable > 1 && l.place == nil && l.clock == nil {
		return errors.New("with no CPU column and no times, summary rows cannot be told from the others; " +
			"record with --Summary --enable Time_Of_Day_Seconds")
	}
	l.inTable = 0
	if line == l.headerLine {
		return nil
	}
	l.table, l.headerLine = newTable(r, line), line
	l.tool = toolTurbostat
	if l.separator == " " {
		l.header = strings.Fields(line)
	}
	l.power, l.clock, l.place = nil, nil, nil
	for i, name := range l.header {
		c := &column{index: i, name: name, domain: turbostatColumns[strings.ToLower(name)]}
		l.columns = append(l.columns, c)
		switch {
		case strings.EqualFold(name, "Time_Of_Day_Seconds"):
			l.clock = c
		case slices.Contains([]string{"package", "core", "cpu"}, strings.ToLower(name)):
			l.place = c
		case c.domain != "":
			l.power = append(l.power, c)
		}
	}
	if r.Column != "" {
		chosen, err := l.pick("--column", r.Column)
		if err != nil {
			return err
		}
		l.power = slices.DeleteFunc(l.power, func(c *column) bool { return c != chosen })
	}
	switch {
	case l.power == nil:
		return fmt.Errorf("%.40q is no column of power; try --column PkgWatt", r.Column)
	case l.clock == nil && r.Interval == 0 && r.commandTime == 0:
		return errors.New("the log has no times, and turbostat does not record them unless asked; give the time between " +
			"tables with --interval, such as 5s, or record with --enable Time_Of_Day_Seconds")
	}
	return nil
}

func (l *turbostatLog) readRow(line string) error {
	cells, _ := l.cells(line)
	if !slices.ContainsFunc(cells, hasDigit) {
		return nil
	}
	l.inTable++
	if l.place != nil && l.inTable > 1 && l.place.cell(cells) != "-" {
		return nil
	}
	start, end, ok, err := l.interval(cells)
	if !ok {
		return err
	}
	for _, c := range l.power {
		watts, ok, err := c.value(l.table, cells)
		if err != nil {
			return err
		}
		if !ok {
			l.skip()
			break
		}
		if strings.HasSuffix(strings.ToLower(c.name), "_j") {
			watts /= end - start
		}
		l.add(c.domain, sample{start: start, end: end, watts: watts, line: l.lines.number})
	}
	return nil
}

// interval returns the time that a summary row covers. ok is false for any other row.
func (l *turbostatLog) interval(cells []string) (start, end float64, ok bool, err error) {
	if l.clock == nil {
		return l.nextInterval(cells)
	}
	end, ok, err = l.clock.value(l.table, cells)
	if !ok {
		l.skip()
		return 0, 0, false, err
	}
	end += l.Offset.Seconds()
	start = l.last
	if !l.started {
		// When the first interval began is known only if a command was timed.
		start = end - l.commandTime
		l.started = true
	}
	// A CPU's own row is stamped a moment before the summary above it.
	isSummary := l.place != nil || l.inTable == 1
	if end < start && isSummary || end < start-1 {
		return 0, 0, false, errBackwards
	}
	l.last = max(l.last, end)
	return start, end, end > start, nil
}

// nextInterval is [turbostatLog.interval] for a log with no times.
func (l *turbostatLog) nextInterval(cells []string) (start, end float64, ok bool, err error) {
	_, ok, err = l.power[0].value(l.table, cells)
	if !ok {
		l.skip()
		return 0, 0, false, err
	}
	if !l.started {
		l.last = l.origin()
		l.started = true
	}
	start = l.last
	l.last += cmp.Or(l.commandTime, l.Interval.Seconds())
	return start, l.last, l.last > start, nil
}

// noteCommandTime remembers the time of a command, if the line gives one.
func (r *reader) noteCommandTime(line string) {
	if parts := commandTime().FindStringSubmatch(line); parts != nil {
		r.commandTime = parseDigits(parts[1])
	}
}

package powerlog

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

var (
	perfEvent = lazy.Regexp(`(?i)joules["\s,;|]+power(?:_core)?/energy-([a-z]+)/`)
	// perfCount splits what comes before the event into the time, the socket or CPU
	// if there is one, the count's whole part, and its two decimals. The time must
	// have more, or a total such as 12,50 would pass for a time and a count.
	perfCount = lazy.Regexp(`(?i)^["\s]*(\d{1,12}[.,]\d{3,})["\s,;|]+` +
		`(?:(CPU\d+|[SN]\d+[-\w]*["\s,;|]+\d+)["\s,;|]+)?(\d[\d.,'’\x{a0}\x{202f}]{0,20}?)(?:[.,](\d\d?))?["\s,;|]+$`)
	perfDomains = map[string]Domain{"pkg": Package, "cores": Cores, "core": Cores, "gpu": GPU, "ram": DRAM, "psys": System}
)

func isPerfCount(line string) bool {
	return strings.Contains(line, "/") && perfEvent().MatchString(line)
}

// A perfLog is the output of perf stat -I: for each interval, a line for each
// event and socket, with its joules.
type perfLog struct {
	*reader
	// Times count from zero, which may have been up to late seconds later.
	zero, late float64
	// The current interval goes from start to end, and begins on line.
	start, end float64
	line       int
	joules     map[Domain]map[string]float64
}

func (r *reader) perf() error {
	if r.Column != "" {
		return errors.New("a log of perf has no columns; choose with --domain")
	}
	r.summary.Tool = "perf stat"
	log := &perfLog{reader: r}
	if r.perfStarted.IsZero() {
		log.zero = r.origin()
	} else {
		log.zero, log.late = Seconds(r.perfStarted.Add(r.Offset)), 1
	}
	for more := true; more; more = r.lines.next() {
		if strings.Contains(r.lines.text, "Performance counter stats") {
			break // The totals of --summary follow.
		}
		if err := log.readLine(r.lines.text); err != nil {
			return r.lines.fault("%w", err)
		}
	}
	log.flush()
	return nil
}

func (l *perfLog) readLine(line string) error {
	event := perfEvent().FindStringSubmatchIndex(line)
	if event == nil || strings.Contains(line, "summary") {
		return nil
	}
	if strings.Contains(line, "<not ") {
		l.skip()
		return nil
	}
	parts := perfCount().FindStringSubmatch(line[:event[0]])
	if parts == nil {
		return fmt.Errorf("cannot read a time and a count in %.60q; record with: perf stat -I 100 -e power/energy-pkg/",
			singleSpaced(line))
	}
	switch now := parseDecimal(parts[1]); {
	case now < l.end:
		return errBackwards
	case now > l.end || l.joules == nil:
		l.flush()
		l.start, l.end, l.line = l.end, now, l.lines.number
	}
	if domain := perfDomains[strings.ToLower(line[event[2]:event[3]])]; domain != "" {
		if l.joules[domain] == nil {
			l.joules[domain] = map[string]float64{}
		}
		l.joules[domain][parts[2]] = parseDigits(digitsOf(parts[3]) + "." + parts[4])
	}
	return nil
}

// flush adds up the sockets of the current interval.
func (l *perfLog) flush() {
	for domain, sockets := range l.joules {
		s := sample{start: l.zero + l.start, end: l.zero + l.end, line: l.line, late: l.late}
		for _, joules := range sockets {
			s.watts += joules / (l.end - l.start)
		}
		l.add(domain, s)
	}
	l.joules = map[Domain]map[string]float64{}
}

// notePerfStart remembers when perf started, if the line says so. It does in a
// file written with -o, in local time and whole seconds.
func (r *reader) notePerfStart(line string) {
	if date, ok := strings.CutPrefix(strings.Trim(line, `", ;`), "# started on "); ok {
		r.perfStarted, _ = time.ParseInLocation(time.ANSIC, date, r.Start.Location())
	}
}

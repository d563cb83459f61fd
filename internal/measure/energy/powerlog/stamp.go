package powerlog

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

const (
	day = 24 * 60 * 60
	// spreadsheetEpoch is 1899-12-30, from which spreadsheets count days.
	spreadsheetEpoch = -25569 * day
)

// isDayNumber reports whether x is a spreadsheet's date in the years 2000 to 2099.
func isDayNumber(x float64) bool { return x >= 36526 && x < 73051 }

var (
	// clockTime splits a stamp into what precedes the time, the hours, minutes,
	// seconds, their fraction or Power Gadget's milliseconds, the half of the day,
	// the zone and the rest.
	clockTime = lazy.Regexp(`(?i)^(|.*?[^\d:])(\d\d?):(\d\d?)(?::(\d\d?)(?:[.,](\d+)|:(\d{1,3}))?)?` +
		`[\s\pZ]*(?:([ap])\.?m\.?)?\s*((?:z|utc|gmt)?[-+]\d\d:?(?:\d\d)?|z|utc|gmt)?(\s.*)?$`)
	// basicTime is ISO 8601 without its colons.
	basicTime = lazy.Regexp(`(?i)^(\d{8}[t_ -])(\d\d)(\d\d)(\d\d)`)
	dateParts = lazy.Regexp(`\d+|\pL+`)
)

// A stamp is a time as a log spells it.
type stamp struct {
	date string
	// seconds counts from midnight.
	seconds float64
	// zone is in seconds east of UTC.
	zone    float64
	hasZone bool
}

func parseStamp(text string) (s stamp, ok bool) {
	parts := clockTime().FindStringSubmatch(text)
	if parts == nil {
		parts = clockTime().FindStringSubmatch(basicTime().ReplaceAllString(text, "$1$2:$3:$4"))
	}
	if parts == nil {
		return s, false
	}
	hours, minutes, seconds := parseDigits(parts[2]), parseDigits(parts[3]), parseDigits(parts[4])
	switch strings.ToLower(parts[7]) {
	case "a":
		hours = math.Mod(hours, 12)
	case "p":
		hours = math.Mod(hours, 12) + 12
	}
	s.date = strings.Trim(parts[1]+parts[9], " ,_-Tt'")
	if !hasDigit(s.date) {
		s.date = ""
	}
	s.seconds = 3600*hours + 60*minutes + seconds + parseDigits("0."+parts[5]) + parseDigits(parts[6])/1000
	s.hasZone = parts[8] != ""
	s.zone = zoneSeconds(parts[8])
	return s, hours <= 24 && minutes < 60 && seconds <= 60
}

// zoneSeconds returns how far east of UTC a zone such as "-05:30" or "Z" is.
func zoneSeconds(zone string) float64 {
	digits := digitsOf(zone)
	if digits == "" {
		return 0
	}
	seconds := 3600*parseDigits(digits[:2]) + 60*parseDigits(digits[2:])
	if strings.Contains(zone, "-") {
		return -seconds
	}
	return seconds
}

// A stampReader is [parseStamp] for stamps in a row, of which most differ from the
// one before only in their seconds.
type stampReader struct {
	// minute is the stamp with no seconds between head and tail.
	head, tail string
	minute     stamp
	ok         bool
}

func (r *stampReader) parse(text string) (stamp, bool) {
	_, rest, _ := strings.Cut(text, ":")
	minutes, rest, _ := strings.Cut(rest, ":")
	head, tail := text[:len(text)-len(rest)], strings.TrimLeft(rest, "0123456789.,")
	seconds, err := strconv.ParseFloat(strings.Replace(rest[:len(rest)-len(tail)], ",", ".", 1), 64)
	if err != nil || seconds >= 60 || !allDigits(minutes) {
		return parseStamp(text)
	}
	if head != r.head || tail != r.tail {
		r.head, r.tail = head, tail
		r.minute, r.ok = parseStamp(head + "0" + tail)
	}
	s := r.minute
	s.seconds += seconds
	return s, r.ok
}

// parseDigits returns the value of digits that a pattern has matched, or zero for none.
func parseDigits(digits string) float64 {
	if digits == "" {
		return 0
	}
	x, _ := strconv.ParseFloat(digits, 64)
	return x
}

// fieldOrders has the places of the year, the month and the day, in each order in use.
var fieldOrders = [...][3]int{{2, 1, 0}, {2, 0, 1}, {0, 1, 2}}

// interpretations holds a date's midnight in each order of fields, in Unix seconds.
// It has no entry for an order that gives no date.
type interpretations map[int]float64

func readDate(text string) interpretations {
	if days, err := strconv.ParseFloat(text, 64); err == nil && isDayNumber(days) {
		return interpretations{0: spreadsheetEpoch + day*math.Floor(days)}
	}
	var fields []string
	monthAt := -1
	for _, part := range dateParts().FindAllString(text, 8) {
		if month, err := time.Parse("Jan", part[:min(3, len(part))]); err == nil {
			monthAt = len(fields)
			fields = append(fields, strconv.Itoa(int(month.Month())))
		} else if allDigits(part) && len(part) == len("yyyymmdd") {
			fields = append(fields, part[:4], part[4:6], part[6:])
		} else if allDigits(part) {
			fields = append(fields, part)
		}
	}
	found := interpretations{}
	for i, order := range fieldOrders {
		if len(fields) != 3 || monthAt >= 0 && monthAt != order[1] {
			continue
		}
		for _, layout := range []string{"2006 1 2", "06 1 2"} {
			if date, err := time.Parse(layout, fields[order[0]]+" "+fields[order[1]]+" "+fields[order[2]]); err == nil {
				found[i] = Seconds(date)
			}
		}
	}
	return found
}

// A calendar turns a log's stamps, in order, into Unix seconds.
type calendar struct {
	*Options
	started bool
	last    stamp
	// midnight begins the last stamp's day, and interpretations are those of its date
	// that the log has not ruled out.
	midnight        float64
	interpretations interpretations
}

func (c *calendar) place(s stamp) (float64, error) {
	if !s.hasZone {
		_, zone := c.Start.Zone()
		s.zone = float64(zone)
	}
	sinceMidnight := s.seconds - s.zone + c.Offset.Seconds()
	var err error
	switch {
	case !c.started:
		err = c.begin(s.date, sinceMidnight)
	case s.date != c.last.date:
		err = c.changeDate(s.date)
	case s.date == "" && s.seconds < c.last.seconds-day/2:
		c.midnight += day
	}
	c.started, c.last = true, s
	return c.midnight + sinceMidnight, err
}

// begin finds the first day. With no date, that is the last on which the log
// begins before the run ends. Of several interpretations, it is the nearest to the run.
func (c *calendar) begin(date string, sinceMidnight float64) error {
	end := max(Seconds(c.End), 0)
	if date == "" {
		c.midnight = day * math.Floor((end-sinceMidnight)/day)
		return nil
	}
	c.interpretations = readDate(date)
	if len(c.interpretations) == 0 {
		return errBadDate(date)
	}
	c.midnight = math.Inf(1)
	for _, midnight := range c.interpretations {
		if math.Abs(midnight-end) < math.Abs(c.midnight-end) {
			c.midnight = midnight
		}
	}
	return nil
}

// changeDate moves on to a new date. Only the step matters, and a log that runs through
// midnight steps by one day, which settles whether 01/02 is in January.
func (c *calendar) changeDate(date string) error {
	next := readDate(date)
	var steps []float64
	for order, midnight := range next {
		if before, ok := c.interpretations[order]; ok {
			steps = append(steps, midnight-before)
		} else {
			delete(next, order)
		}
	}
	if steps == nil {
		return errBadDate(date)
	}
	step := slices.MinFunc(steps, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	if step > day && step != slices.Max(steps) {
		return fmt.Errorf("%.40q after %.40q may have the day or the month first; write dates as 2025-02-01", date, c.last.date)
	}
	c.midnight += step
	c.interpretations = next
	return nil
}

func errBadDate(date string) error {
	if date == "" {
		return errors.New("the row has no date, though those above it have")
	}
	return fmt.Errorf("cannot read the date %.40q; write dates as 2025-02-01", date)
}

package powerlog

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

var (
	blockHeading = lazy.Regexp(`\*\*\* (Sampled|Summary) system activity \((.*?)\) \((\d{1,12}[.,]?\d*) ?ms elapsed\)`)
	powerLine    = lazy.Regexp(`^(.*?): *(\d{1,12}[.,]?\d*) *(m?W)$`)

	powermetricsDomains = map[string]Domain{
		"Package Power": Package, "Combined Power (CPU + GPU + ANE)": Package,
		"Intel energy model derived package power (CPUs+GT+SA)": Package,
		"CPU Power": Cores, "Clusters Total Power": Cores, "GPU Power": GPU, "DRAM Power": DRAM,
	}
)

const (
	toolPowermetrics = "powermetrics"
	// batchBlocks is how many blocks' stamps go into placing them.
	batchBlocks = 100
	// maxDrift is how many seconds the sum of the blocks may stray from their stamps.
	maxDrift = 2
)

// A block is one sample of powermetrics. Its stamp is its end, in whole seconds.
type block struct {
	stamp, seconds float64
	watts          map[Domain]float64
	line           int
}

// A blockAxis lays blocks end to end, and finds from their stamps where they begin.
type blockAxis struct {
	*reader
	batch []block
	// length is the sum of the batch, which began from earliest to latest.
	length, earliest, latest float64
	// end is that of the batches before, or zero.
	end float64
}

func (r *reader) powermetrics() error {
	if r.Column != "" {
		return errors.New("a log of powermetrics has no columns; choose with --domain")
	}
	r.summary.Tool = toolPowermetrics
	axis := &blockAxis{reader: r}
	var watts map[Domain]float64
	for more := true; more; more = r.lines.next() {
		if line := strings.TrimSpace(r.lines.text); isBlockHeading(line) {
			var err error
			watts, err = axis.begin(singleSpaced(line))
			if err != nil {
				return r.lines.fault("%w", err)
			}
		} else if strings.HasSuffix(line, "W") && watts != nil {
			readPowerLine(singleSpaced(line), watts)
		}
	}
	axis.flush()
	if len(r.series) == 0 {
		return errors.New("the log has no lines of power; record with: powermetrics --samplers cpu_power")
	}
	return nil
}

func isBlockHeading(line string) bool {
	return strings.Contains(line, "***") && strings.Contains(singleSpaced(line), "system activity")
}

func singleSpaced(line string) string { return strings.Join(strings.Fields(line), " ") }

// begin starts the block with the given heading, and returns where its figures go.
// A Summary block averages the others, so its figures go nowhere.
func (a *blockAxis) begin(heading string) (map[Domain]float64, error) {
	parts := blockHeading().FindStringSubmatch(heading)
	switch {
	case parts == nil && len(a.lines.peek(1)) == 0:
		return nil, nil // powermetrics was stopped in the middle of this line.
	case parts == nil:
		return nil, fmt.Errorf("cannot read the heading %.100q", heading)
	case parts[1] == "Summary":
		return nil, nil
	}
	stamp, err := time.Parse("Mon Jan 2 15:04:05 2006 -0700", parts[2])
	if err != nil {
		return nil, fmt.Errorf("cannot read the date %.40q", parts[2])
	}
	b := block{
		stamp:   Seconds(stamp) + a.Offset.Seconds(),
		seconds: parseDecimal(parts[3]) / 1000,
		watts:   map[Domain]float64{},
		line:    a.lines.number,
	}
	return b.watts, a.push(b)
}

func parseDecimal(digits string) float64 { return parseDigits(strings.Replace(digits, ",", ".", 1)) }

// readPowerLine keeps the first figure that a block gives for each domain.
func readPowerLine(line string, watts map[Domain]float64) {
	if parts := powerLine().FindStringSubmatch(line); parts != nil {
		domain, known := powermetricsDomains[parts[1]]
		if _, seen := watts[domain]; known && !seen {
			watts[domain] = parseDecimal(parts[2]) * unitOf(parts[3]).scale
		}
	}
}

// push adds a block, whose figures are yet to be read.
func (a *blockAxis) push(b block) error {
	began := b.stamp - a.length - b.seconds
	if a.batch != nil && began < a.earliest-maxDrift && b.stamp < a.batch[len(a.batch)-1].stamp {
		return errBackwards
	}
	// The blocks part from their stamps when the machine sleeps.
	if len(a.batch) == batchBlocks || a.batch != nil && math.Abs(began-a.earliest) > maxDrift {
		a.flush()
		began = b.stamp - b.seconds
	}
	if a.batch == nil {
		a.earliest, a.latest = began, began+1
	}
	a.batch = append(a.batch, b)
	a.length += b.seconds
	a.earliest, a.latest = max(a.earliest, began), min(a.latest, began+1)
	return nil
}

// flush places the batch: right after the one before, unless its stamps are far later.
func (a *blockAxis) flush() {
	if began := (a.earliest + a.latest) / 2; a.end == 0 || began > a.end+maxDrift {
		a.end = began
	}
	early, late := max(a.end-a.earliest, 0), max(a.latest-a.end, 0)
	for _, b := range a.batch {
		for domain, watts := range b.watts {
			a.add(domain, sample{start: a.end, end: a.end + b.seconds, watts: watts, line: b.line, early: early, late: late})
		}
		a.end += b.seconds
	}
	a.batch, a.length = nil, 0
}

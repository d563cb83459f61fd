package energy

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

// A Log is a power log, and what the user says about it.
type Log struct {
	io.Reader
	// Name is the file's, for the figures' source.
	Name string
	powerlog.Options
	// Domain is the one to report. By default a summary has all, and a race gets
	// the package's energy, or else the system's.
	Domain powerlog.Domain
	// Placed says that Offset was given, as a log with no time of day needs.
	Placed bool
}

// Summarize adds up the log.
func (l Log) Summarize() (*powerlog.Summary, error) {
	summary, err := powerlog.Read(l, l.Options)
	if err != nil || l.Domain == "" {
		return summary, err
	}
	if l.Column != "" {
		summary.Domains[0].Name = l.Domain // Only the user knows what the column measures.
	}
	i := slices.IndexFunc(summary.Domains, func(t *powerlog.Total) bool { return t.Name == l.Domain })
	if i < 0 {
		return nil, fmt.Errorf("the log has no domain %s; it has %v", l.Domain, domainNames(summary))
	}
	summary.Domains = summary.Domains[i : i+1]
	return summary, nil
}

func domainNames(summary *powerlog.Summary) (names []powerlog.Domain) {
	for _, total := range summary.Domains {
		names = append(names, total.Name)
	}
	return names
}

// CheckWindows says why no log can be laid over the results, if none can.
func CheckWindows(results *bench.Results) error {
	windows := newTally(results).windows
	if !slices.ContainsFunc(windows, func(s *windowSum) bool { return s.window.Ops > 0 }) {
		return errors.New("the results have no windows to lay a log over; race again with --energy")
	}
	for i, s := range windows {
		if s.window.Start.IsZero() || s.end < s.start || i > 0 && s.start < windows[i-1].end {
			return fmt.Errorf("the window at %s ends before it begins, or overlaps another", s.window.Start.Format(time.RFC3339))
		}
	}
	return nil
}

// LayOver gives the results' ops their energy from the log. A row for which the log
// has no figure keeps what it had, and after an error the results are unchanged.
// The results must have passed [CheckWindows].
func (l Log) LayOver(results *bench.Results) error {
	windows := newTally(results).windows
	first, last := windows[0], windows[len(windows)-1]
	l.Start, l.End = results.Method.Started, last.window.End
	if l.Start.IsZero() {
		l.Start = first.window.Start
	}
	// A gap matters only to the windows in it, and those hold too few samples for a figure.
	l.Gaps = powerlog.JoinGaps
	tallies := map[powerlog.Domain]*tally{}
	l.Each = func(domain powerlog.Domain, span powerlog.Span) {
		if l.Column != "" && l.Domain != "" {
			domain = l.Domain
		}
		if tallies[domain] == nil {
			tallies[domain] = newTally(results)
		}
		tallies[domain].add(span)
	}
	summary, err := l.Summarize()
	if err != nil {
		return err
	}
	domain, err := headline(summary)
	switch {
	case err != nil:
		return err
	case summary.Floating && !l.Placed:
		return errors.New("the log has no time of day; say with --offset how long after the run's start its time 0 was, " +
			"such as --offset=-5s if it began 5 s before")
	case summary.Undated && summary.End-summary.Start > (24*time.Hour).Seconds():
		return errors.New("the log has no dates and lasts over a day, so the run could be on either; cut it down to the run's day")
	case summary.End <= first.start || summary.Start >= last.end:
		return l.errApart(summary)
	}
	missing := tallies[domain].measure(false)
	if missing.rows[noFault] == nil {
		var causes []string
		for _, w := range missing.warnings("log") {
			causes = append(causes, w.Text)
		}
		return errors.New("the log gives no op a figure: " + strings.Join(causes, " "))
	}
	kept := tallies[domain].write(fmt.Sprintf("%s log %s, %s", summary.Tool, l.Name, domain))
	dropWarnings(results, kept)
	missing.warn(results, "log")
	if kept != nil {
		warn(results, fmt.Sprintf("%d of the rows have no figure in the log, and keep their joules from an earlier source.", len(kept)), kept...)
	}
	for _, text := range summary.Warnings {
		warn(results, text, slices.Compact(slices.Sorted(slices.Values(missing.rows[noFault])))...)
	}
	return nil
}

// dropWarnings leaves, of the warnings about energy, those that bear on the kept rows.
func dropWarnings(results *bench.Results, kept []string) {
	var left []bench.Warning
	for _, w := range results.WarningDetails {
		if w.Kind == bench.WarnEnergy {
			w.Rows = slices.DeleteFunc(slices.Clone(kept), func(id string) bool { return !w.Concerns(id) })
		}
		if w.Kind != bench.WarnEnergy || len(w.Rows) > 0 {
			left = append(left, w)
		}
	}
	results.SetWarnings(left)
}

// headline returns the domain whose figures a race gets.
func headline(summary *powerlog.Summary) (powerlog.Domain, error) {
	for _, total := range summary.Domains {
		if total.Joules != nil && (len(summary.Domains) == 1 || total.Name == powerlog.Package || total.Name == powerlog.System) {
			return total.Name, nil
		}
	}
	if len(summary.Domains) == 1 {
		return "", fmt.Errorf("the power of %s is zero throughout, so it was not measured", summary.Domains[0].Name)
	}
	return "", fmt.Errorf("the log measures neither package nor system; choose with --domain from %v", domainNames(summary))
}

// errApart words the times of a log and a run that do not meet.
func (l Log) errApart(summary *powerlog.Summary) error {
	layout := time.DateTime
	if summary.Undated {
		layout = time.TimeOnly
	}
	word := func(seconds float64) string {
		return time.Unix(int64(math.Round(seconds)), 0).In(l.Start.Location()).Format(layout)
	}
	return fmt.Errorf("the log does not overlap the run: it goes from %s to %s, and the run from %s to %s (%s); "+
		"if the meter's clock or zone differs, correct it with --offset",
		word(summary.Start), word(summary.End), word(powerlog.Seconds(l.Start)), word(powerlog.Seconds(l.End)), l.Start.Format("UTC-07:00"))
}

package study

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/keyrace/keyrace/bench"
)

// A Protocol is a paper's own way of timing: each contestant in turn runs in a loop
// for a fixed time, and its runs are counted. Unlike a race, it does nothing
// about a machine whose speed drifts. A loop is one long slice of [bench.Run].
type Protocol struct {
	// Loop is how long one loop lasts, and Loops how many each contestant gets.
	Loop  time.Duration
	Loops int
	// Repeats is how many loops it gets before the next has its turn.
	Repeats int
	// Clock replaces the real clock.
	Clock bench.Clock
}

// Run checks the entrants, each of which must race one op, and then times them.
// After each loop it writes a row of CSV to log. If ctx ends or log fails, it returns
// the loops that were finished, and the error.
func (p Protocol) Run(ctx context.Context, entrants []bench.Implementation, log io.Writer) (*bench.Results, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var logErr error
	write := func(record []string) {
		if err := csv.NewWriter(log).WriteAll([][]string{record}); err != nil {
			logErr = fmt.Errorf("writing the CSV: %w", err)
			stop()
		}
	}

	write([]string{"name", "count", "seconds", "status"})
	results, err := bench.Run(ctx, entrants, bench.Options{
		Time: p.Loop * time.Duration(p.Loops), Rounds: p.Loops, Repeats: p.Repeats, Clock: p.Clock,
		Progress: func(_ float64, row *bench.Result) {
			if row != nil {
				write(loopRecord(row, entrants))
			}
		},
	})
	if logErr != nil {
		return results, logErr
	}
	return results, err
}

// loopRecord describes a row's latest loop. The name has the row's label too if
// its scheme has several entrants.
func loopRecord(row *bench.Result, entrants []bench.Implementation) []string {
	var ofScheme []bench.Implementation
	for _, impl := range entrants {
		if impl.Scheme.Name == row.Scheme {
			ofScheme = append(ofScheme, impl)
		}
	}
	name := row.Scheme
	if len(ofScheme) > 1 {
		name += " " + row.Label()
	}
	loop := row.Samples[len(row.Samples)-1]
	seconds := loop.NS * float64(loop.Ops) / 1e9
	return []string{name, strconv.Itoa(loop.Ops), strconv.FormatFloat(seconds, 'f', 6, 64), string(ofScheme[0].Scheme.Status)}
}

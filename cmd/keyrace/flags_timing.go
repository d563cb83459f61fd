package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/keyrace/keyrace/bench"
)

// timingFlags belong to every command that times something.
type timingFlags struct {
	output  outputFlags
	options bench.Options
	label   string
}

func (f *timingFlags) register(cmd *cobra.Command) {
	f.output.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.label, "label", "", "a `NAME` for this run in a report, such as a commit's")
	flags.DurationVar(&f.options.Time, "time", 0, "how long to time each op, such as 500ms (default a share of the race)")
	flags.IntVar(&f.options.Rounds, "rounds", 30, "how many slices each op's time is cut into")
	flags.IntSliceVar(&f.options.Threads, "threads", []int{1}, "run each op on so many threads at once, for throughput")
}

// check refuses bad values before any time is spent.
func (f *timingFlags) check(cmd *cobra.Command) error {
	if cmd.Flags().Changed("time") && f.options.Time <= 0 {
		return errors.New("--time must be above zero, such as 500ms")
	}
	if f.options.Rounds < 1 || f.options.Rounds > bench.MaxRounds {
		return fmt.Errorf("--rounds must be from 1 to %d", bench.MaxRounds)
	}
	for _, threads := range f.options.Threads {
		if threads < 1 || threads > bench.MaxThreads {
			return fmt.Errorf("--threads must be from 1 to %d", bench.MaxThreads)
		}
	}
	return f.output.check()
}

// deliver writes the results, and returns what the exit status should tell.
func (f *timingFlags) deliver(results *bench.Results, interruption error) error {
	results.Label = f.label
	if err := f.output.writeRace(results); err != nil {
		return err
	}
	return outcome(results, interruption)
}

// outcome returns the interruption, if any, or else a failure if some row has an error.
func outcome(results *bench.Results, interruption error) error {
	if failed := results.Failed(); interruption == nil && len(failed) > 0 {
		return failure{fmt.Errorf("%d of %d rows failed, the first being %s: %s",
			len(failed), len(results.Results), failed[0].ID, failed[0].Error)}
	}
	return interruption
}

// showProgress draws a bar between slices, if standard error is a terminal.
func (f *timingFlags) showProgress() (clearBar func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription("racing"),
		progressbar.OptionThrottle(200*time.Millisecond),
		progressbar.OptionClearOnFinish())
	// A bar that cannot be drawn is no reason to stop.
	f.options.Progress = func(done float64, _ *bench.Result) { _ = bar.Set(int(done * (steps - 1))) }
	return func() { _ = bar.Finish() }
}

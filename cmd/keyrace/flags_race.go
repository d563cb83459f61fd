package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/lineup"
)

// raceFlags are those that run and study share.
type raceFlags struct {
	timingFlags
	source     sourceFlags
	meter      meterFlags
	impls, ops []string
}

func (f *raceFlags) register(cmd *cobra.Command) {
	f.timingFlags.register(cmd)
	f.source.register(cmd)
	f.meter.register(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.impls, "impl", nil, "whose code to race, such as keyrace,go (default all at hand)")
	flags.StringSliceVar(&f.source.ISAs, "isa", nil, "levels of keyrace's kernels, such as generic,avx2 (default the highest)")
	flags.StringSliceVar(&f.ops, "op", nil, "ops to time, such as encaps-parsed (default a scheme's steps and exchange)")
}

// check refuses bad values before any time is spent.
func (f *raceFlags) check(cmd *cobra.Command) error {
	return cmp.Or(f.timingFlags.check(cmd), f.meter.check(cmd))
}

// A runner is [bench.Run], or a study's way of calling it.
type runner func(context.Context, []bench.Implementation, bench.Options) (*bench.Results, error)

// race times a lineup, lets conclude add to the results, and delivers them, even
// if it is interrupted.
func (f *raceFlags) race(ctx context.Context, contestants *lineup.Lineup, run runner, conclude func(*bench.Results)) (err error) {
	f.options.Ops, err = contestants.Ops(f.ops)
	if err != nil {
		return err
	}
	if err := f.output.protect(contestants.Inputs()...); err != nil {
		return err
	}
	finishMeter, err := f.meter.attach(&f.options)
	if err != nil {
		return err
	}
	contestants.CheckPrograms(ctx)
	clearBar := f.showProgress()
	results, interruption := run(ctx, contestants.Implementations, f.options)
	clearBar()
	finishMeter(results)
	if results == nil {
		return interruption
	}
	contestants.WarnOfLeftOut(results)
	conclude(results)
	return cmp.Or(f.deliver(results, interruption), unstartedFailure(contestants))
}

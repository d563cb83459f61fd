package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
)

// Runner returns [bench.Run] or, if the study splits its entrants, a function that
// runs one race after another and calls announce before each.
func (s Study) Runner(announce func(string)) func(context.Context, []bench.Implementation, bench.Options) (*bench.Results, error) {
	if s.Split == nil {
		return bench.Run
	}
	return func(ctx context.Context, entrants []bench.Implementation, options bench.Options) (*bench.Results, error) {
		options.Progress = nil // A progress bar would overwrite the announcements.
		return runRaces(ctx, s.Split(entrants), options, announce)
	}
}

func runRaces(ctx context.Context, races [][]bench.Implementation, options bench.Options, announce func(string)) (*bench.Results, error) {
	var all *bench.Results
	for i, race := range races {
		var names []string
		for _, impl := range race {
			names = append(names, impl.Scheme.Name)
		}
		announce(fmt.Sprintf("race %d of %d: %s", i+1, len(races), strings.Join(slices.Compact(names), ", ")))
		results, err := bench.Run(ctx, race, options)
		if results != nil {
			all = merge(all, results)
		}
		if err != nil && !errors.Is(err, bench.ErrNothingToRace) {
			return all, err
		}
	}
	if all == nil {
		return nil, bench.ErrNothingToRace
	}
	return all, nil
}

// merge adds a race's results to those before, which may be nil. Its rounds are
// numbered on from theirs, so that no slices pair up that did not run together.
func merge(all, race *bench.Results) *bench.Results {
	if all == nil {
		return race
	}
	renumber := func(samples []bench.Sample) {
		for i := range samples {
			samples[i].Round += all.Method.Rounds
		}
	}
	for _, row := range race.Results {
		renumber(row.Samples)
	}
	renumber(race.Method.Yardstick)

	all.Results = append(all.Results, race.Results...)
	all.Schemes = append(all.Schemes, race.Schemes...)
	all.Method.Yardstick = append(all.Method.Yardstick, race.Method.Yardstick...)
	all.Method.Idle = append(all.Method.Idle, race.Method.Idle...)
	all.Method.Rounds += race.Method.Rounds
	all.Method.Time = min(all.Method.Time, race.Method.Time)

	// The load and the CPU share are those of the race that was disturbed most.
	if all.Method.Load != nil && race.Method.Load != nil {
		all.Method.Load = new(max(*all.Method.Load, *race.Method.Load))
	}
	if all.Method.CPUShare != nil && race.Method.CPUShare != nil {
		all.Method.CPUShare = new(min(*all.Method.CPUShare, *race.Method.CPUShare))
	}
	all.SetWarnings(mergeWarnings(all.WarningDetails, race.WarningDetails))
	return all
}

// mergeWarnings keeps one warning of each kind, with the rows of all of that kind.
func mergeWarnings(all, added []bench.Warning) []bench.Warning {
	const repeated = " That is one of the study's races, and others were alike."
	for _, warning := range added {
		i := slices.IndexFunc(all, func(w bench.Warning) bool { return w.Kind == warning.Kind })
		if i < 0 {
			all = append(all, warning)
			continue
		}
		all[i].Text = strings.TrimSuffix(all[i].Text, repeated) + repeated
		all[i].Rows = append(all[i].Rows, warning.Rows...)
	}
	return all
}

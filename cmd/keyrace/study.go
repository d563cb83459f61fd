package main

import (
	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/registry"
)

func studyCommand() *cobra.Command {
	var flags raceFlags
	var protocol string
	cmd := &cobra.Command{
		Use:   "study [NAME]",
		Short: "Repeat a published study, and check its claims",
		Long: "Repeat a published study on this machine: its figures, ours, and whether each claim holds.\n" +
			"A claim that does not hold is a finding, not an error. One that the figures cannot\n" +
			"decide is inconclusive, and says what to raise. With no name, list the studies.",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: registry.Names(),
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(names) == 0 {
				return listStudies()
			}
			s, err := registry.Named(names[0])
			if err != nil {
				return err
			}
			return runStudy(cmd, s, protocol, &flags)
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&protocol, "protocol", "race", "race, or paper: a study's own timed loops, --rounds of --time each, as CSV")
	complete(cmd, "protocol", protocols)
	return cmd
}

func listStudies() error {
	var rows [][]string
	for _, s := range registry.All() {
		rows = append(rows, []string{s.Name, s.Title + ". Source: " + s.Source + "."})
	}
	page := new(render.Page)
	page.Grid([]string{"study", "subject and source"}, rows)
	return page.Print(stdout)
}

func runStudy(cmd *cobra.Command, s study.Study, protocol string, flags *raceFlags) error {
	if s.Windows > 0 && !cmd.Flags().Changed("energy") {
		flags.meter.on = true
		flags.meter.windows = s.Windows
	}
	if err := flags.check(cmd); err != nil {
		return err
	}
	paper, err := chooseProtocol(cmd, protocol, s, flags)
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	flags.source.Own = s.Own()
	flags.source.Children = children{study: s.Name}
	contestants, err := flags.source.gather(ctx)
	if err != nil {
		return err
	}
	defer contestants.Close()
	contestants.Implementations = s.Entrants(contestants.Implementations)
	if paper != nil && flags.impls == nil {
		flags.impls = []string{catalog.Ours} // A row of the paper's CSV names only a scheme.
	}
	if err := contestants.KeepImpls(flags.impls); err != nil {
		return err
	}
	conclude := func(results *bench.Results) {
		if s.Measure != nil && ctx.Err() == nil {
			s.Measure(ctx, results)
		}
		s.Conclude(results)
	}
	if paper != nil {
		return flags.follow(ctx, paper, contestants, conclude)
	}
	flags.options.Total = s.Length()
	if s.Rounds > 0 && !cmd.Flags().Changed("rounds") {
		flags.options.Rounds = s.Rounds
	}
	// A meter's windows take their length from --time alone.
	if flags.options.Time == 0 && !flags.meter.on {
		flags.options.Time = s.PerOp
	}
	return flags.race(ctx, contestants, s.Runner(printMessage), conclude)
}

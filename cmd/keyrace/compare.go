package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/analyse/compare"
	"github.com/keyrace/keyrace/internal/analyse/resultfile"
	"github.com/keyrace/keyrace/internal/present/render"
)

func compareCommand() *cobra.Command {
	threshold := percentFlag(0.1)
	var format summaryFormat
	var failOnGone bool
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Show what changed between two results files, beyond noise",
		Long: "Show what changed between two results files, allowing for noise and for drift of the machine.\n" +
			"Exit 1 if a row is surely slower by more than the threshold, or has an error that it had not.\n" +
			"A row that the data cannot decide is inconclusive, and fails nothing.",
		Example: "  keyrace compare main.json branch.json --threshold 5%",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := format.check(); err != nil {
				return err
			}
			runs, err := readAllResults(cmd.Context(), files)
			if err != nil {
				return err
			}
			comparison, err := compare.Runs(runs[0], runs[1], float64(threshold))
			if err != nil {
				return err
			}
			for i, file := range files {
				comparison.Warn(resultfile.WarningsOf(file, runs[i])...)
			}
			warn(comparison.Warnings)
			if err := format.print(render.Comparison(comparison)); err != nil {
				return err
			}
			switch {
			case comparison.Regressions() > 0:
				return failure{fmt.Errorf("%d rows regressed", comparison.Regressions())}
			case failOnGone && len(comparison.Gone) > 0:
				return failure{fmt.Errorf("%d rows are gone", len(comparison.Gone))}
			}
			return nil
		},
	}
	cmd.Flags().Var(&threshold, "threshold", "the slowdown past which a row fails")
	cmd.Flags().BoolVar(&failOnGone, "fail-on-gone", false, "also exit 1 if a row that OLD measured is missing from NEW")
	format.register(cmd)
	return cmd
}

// A percentFlag is a fraction that is given in per cent.
// The sign is required, since a bare 0.1
// could mean a tenth or a thousandth.
type percentFlag float64

func (s *percentFlag) Set(text string) error {
	number, marked := strings.CutSuffix(strings.TrimSpace(text), "%")
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(number), ",", ".", 1), 64)
	if inRange := value >= 0 && value <= 1e6; err != nil || !marked || !inRange {
		return errors.New("give a percentage, such as 10%")
	}
	*s = percentFlag(value / 100)
	return nil
}

func (s percentFlag) String() string { return fmt.Sprintf("%g%%", 100*float64(s)) }

func (percentFlag) Type() string { return "percent" }

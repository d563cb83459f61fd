package main

import (
	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study/registry"
)

func showCommand() *cobra.Command {
	var output outputFlags
	cmd := &cobra.Command{
		Use:   "show FILE",
		Short: "Print a saved results file, in any format",
		Long:  "Print a results file as run, study or handshake would have. For a study, CSV, Markdown and LaTeX\nhold the study's own tables.",
		Example: "  keyrace show results.json\n" +
			"  keyrace show study.json --out tables.tex",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := output.protect(files...); err != nil {
				return err
			}
			results, err := readResults(cmd.Context(), files[0])
			if err != nil {
				return err
			}
			bringUpToDate(results)
			return output.write(results)
		},
	}
	output.register(cmd)
	return cmd
}

// bringUpToDate prepares a saved file to be shown. It changes no figure and no verdict.
func bringUpToDate(r *bench.Results) {
	// A scheme may have been broken since the file was saved.
	for i, saved := range r.Schemes {
		r.Schemes[i] = catalog.Current(saved)
	}
	registry.AddFigures(r)
}

package main

import (
	"bytes"
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/analyse/resultfile"
	"github.com/keyrace/keyrace/internal/present/output"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

func reportCommand() *cobra.Command {
	var path, chartFolder string
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Make one offline HTML page, with charts, from results files",
		Long:  "Make one self-contained HTML page from results files. Several files compare machines.",
		Example: "  keyrace report results.json --out page.html\n" +
			"  keyrace report laptop.json server.json --out page.html --charts figures",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			page := output.File{Path: path, Inputs: files}
			if path != "" {
				// The page may go in the folder of charts.
				if err := cmp.Or(makeFolder(chartFolder), page.Check()); err != nil {
					return err
				}
			}
			runs, err := readRuns(cmd.Context(), files)
			if err != nil {
				return err
			}
			report := render.NewReport(runs)
			if chartFolder != "" {
				if err := report.SaveCharts(chartFolder); err != nil {
					return err
				}
				if path == "" {
					return nil
				}
			}
			if path == "" {
				return report.WriteHTML(stdout)
			}
			var html bytes.Buffer
			if err := report.WriteHTML(&html); err != nil {
				return err
			}
			return page.Write(html.Bytes())
		},
	}
	cmd.Flags().StringVar(&path, "out", "", "save the page to `FILE` (default standard output)")
	cmd.Flags().StringVar(&chartFolder, "charts", "", "save each chart to `DIR`, as SVG and PDF")
	return cmd
}

// readRuns reads the files, brings their statuses up to date, and passes on their warnings.
func readRuns(ctx context.Context, files []string) ([]render.Run, error) {
	all, err := readAllResults(ctx, files)
	if err != nil {
		return nil, err
	}
	runs := make([]render.Run, len(files))
	for i, file := range files {
		runs[i].Results = all[i]
		// A scheme may have been broken since the file was saved.
		for j, saved := range all[i].Schemes {
			all[i].Schemes[j] = catalog.Current(saved)
		}
		for _, warning := range resultfile.WarningsOf(file, all[i]) {
			printMessage("warning: " + warning.Text)
		}
		if len(files) > 1 {
			runs[i].Name = render.RunName(file, files)
		}
	}
	return runs, nil
}

func makeFolder(folder string) error {
	if folder == "" {
		return nil
	}
	return os.MkdirAll(folder, 0o777)
}

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/history"
	"github.com/keyrace/keyrace/internal/analyse/resultfile"
	"github.com/keyrace/keyrace/internal/present/chart"
	"github.com/keyrace/keyrace/internal/present/output"
	"github.com/keyrace/keyrace/internal/present/render"
)

func reportCommand() *cobra.Command {
	var path, chartFolder, title, widthText string
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Make one offline HTML page, with charts, from results files",
		Long: "Make one self-contained HTML page from results files. Races of one machine are drawn as a\n" +
			"history, and those of different machines are compared.",
		Example: "  keyrace report results.json --out page.html\n" +
			"  keyrace report laptop.json server.json --title 'Our machines' --out page.html\n" +
			"  keyrace report study.json --charts figures --width 8.5cm",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			width, err := chartWidth(widthText, chartFolder)
			if err != nil {
				return err
			}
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
			report := render.NewReport(title, history.Of(runs))
			if chartFolder != "" {
				if err := report.SaveCharts(chartFolder, width); err != nil {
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
	cmd.Flags().StringVar(&widthText, "width", "", "the `WIDTH` at which the saved charts will be printed, such as 8.5cm")
	cmd.Flags().StringVar(&title, "title", "", "the page's `TITLE`")
	return cmd
}

func chartWidth(text, folder string) (chart.Width, error) {
	if text == "" {
		return 0, nil
	}
	if folder == "" {
		return 0, errors.New("--width is for the files of --charts DIR; the page fits its reader's screen")
	}
	return chart.ParseWidth(text)
}

// readRuns reads the files, brings their statuses up to date, and passes on their warnings.
func readRuns(ctx context.Context, files []string) ([]history.Run, error) {
	all, err := readAllResults(ctx, files)
	if err != nil {
		return nil, err
	}
	runs := make([]history.Run, len(files))
	for i, file := range files {
		runs[i].Results = all[i]
		bringUpToDate(all[i])
		for _, warning := range resultfile.WarningsOf(file, all[i]) {
			printMessage("warning: " + warning.Text)
		}
		runs[i].Name = all[i].Label
		if len(files) > 1 && !hasOwnLabel(all[i], all) {
			runs[i].Name = strings.TrimSpace(all[i].Label + " " + render.RunName(file, files))
		}
	}
	return runs, nil
}

// hasOwnLabel reports whether r's label tells it from all the others.
func hasOwnLabel(r *bench.Results, all []*bench.Results) bool {
	return r.Label != "" && !slices.ContainsFunc(all, func(other *bench.Results) bool { return other != r && other.Label == r.Label })
}

func makeFolder(folder string) error {
	if folder == "" {
		return nil
	}
	return os.MkdirAll(folder, 0o777)
}

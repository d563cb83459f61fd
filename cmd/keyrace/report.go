package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/output"
	"github.com/keyrace/keyrace/internal/render"
	"github.com/keyrace/keyrace/internal/resultfile"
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
		RunE: func(_ *cobra.Command, files []string) error {
			runs, err := readRuns(files, path)
			if err != nil {
				return err
			}
			for i, run := range runs {
				for _, warning := range resultfile.WarningsOf(files[i], run.Results) {
					complain("warning: " + warning.Text)
				}
			}
			report := render.NewReport(runs)
			if chartFolder != "" {
				if err := saveCharts(report, chartFolder); err != nil || path == "" {
					return err
				}
			}
			if path == "" {
				return report.WriteHTML(os.Stdout)
			}
			var page bytes.Buffer
			if err := report.WriteHTML(&page); err != nil {
				return err
			}
			return output.Write(path, page.Bytes())
		},
	}
	cmd.Flags().StringVar(&path, "out", "", "save the page to `FILE` (default standard output)")
	cmd.Flags().StringVar(&chartFolder, "charts", "", "save each chart to `DIR`, as SVG and PDF")
	return cmd
}

// readRuns reads the files, none of which may be the one that the page replaces.
func readRuns(files []string, page string) ([]render.Run, error) {
	all, err := resultfile.ReadAll(files)
	if err != nil {
		return nil, err
	}
	runs := make([]render.Run, len(files))
	for i, file := range files {
		if output.Replaces(page, file) {
			return nil, errors.New("--out would overwrite the results in " + file)
		}
		if runs[i].Results = all[i]; len(files) > 1 {
			runs[i].Name = shortName(file, files)
		}
	}
	return runs, nil
}

// shortName is a file's name, with its folder only if that tells it from another.
func shortName(file string, all []string) string {
	name := filepath.Base(file)
	for _, other := range all {
		if other != file && filepath.Base(other) == filepath.Base(file) {
			name = filepath.ToSlash(file)
		}
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

func saveCharts(report *render.Report, folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, figure := range report.AllFigures() {
		for extension, draw := range map[string]func() ([]byte, error){".svg": figure.SVG, ".pdf": figure.PDF} {
			data, err := draw()
			if err == nil {
				err = output.Write(filepath.Join(folder, figure.Name+extension), data)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

package render

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/keyrace/keyrace/internal/present/chart"
	"github.com/keyrace/keyrace/internal/present/output"
)

// RunName names a run by its file, among all the files of a report. It is the
// file's name, with its folder only if that tells it from another.
func RunName(file string, all []string) string {
	name := filepath.Base(file)
	for _, other := range all {
		if other != file && filepath.Base(other) == filepath.Base(file) {
			name = filepath.ToSlash(file)
		}
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// SaveCharts saves each chart in a folder, as SVG and PDF. It writes none unless it may write them all.
func (r *Report) SaveCharts(folder string, width chart.Width) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	charts := map[string]func() ([]byte, error){}
	for _, figure := range r.AllFigures() {
		stem := filepath.Join(folder, figure.Name)
		sized := figure.AtWidth(width)
		charts[stem+".svg"], charts[stem+".pdf"] = sized.SVG, sized.PDF
	}
	for path := range charts {
		if err := (output.File{Path: path}).Check(); err != nil {
			return err
		}
	}
	for path, draw := range charts {
		data, err := draw()
		if err != nil {
			return err
		}
		if err := (output.File{Path: path}).Write(data); err != nil {
			return err
		}
	}
	return nil
}

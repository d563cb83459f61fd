package render

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"

	"golang.org/x/perf/benchfmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy/logsummary"
	"github.com/keyrace/keyrace/internal/present/units"
)

// WritePowerLog writes what a power log adds up to.
func (f Format) WritePowerLog(w io.Writer, log *logsummary.Summary) error {
	switch f.Name {
	case "json":
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(log)
	case "csv":
		return csv.NewWriter(w).WriteAll(append([][]string{{"domain", "seconds", "watts", "joules"}},
			mapped(log.Domains, func(d *logsummary.Total) []string {
				return []string{string(d.Name), numberCell(&d.Seconds), numberCell(d.Watts), numberCell(d.Joules)}
			})...))
	case "benchfmt":
		return writeBenchfmtPowerLog(w, log)
	case "markdown":
		d := new(document)
		d.table(powerLogTable(log))
		return d.print(w)
	}
	p := new(Page)
	p.table(powerLogTable(log))
	return p.Print(w)
}

func powerLogTable(log *logsummary.Summary) bench.Table {
	// Five digits, because a total is often the input of a further calculation.
	precise := func(unit string) func(float64) string {
		return func(x float64) string {
			rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 5, 64), 64)
			return numberCell(&rounded) + " " + unit
		}
	}
	t := bench.Table{Title: log.Tool + " log", Header: []string{"domain", "duration", "mean power", "energy"}}
	for _, d := range log.Domains {
		t.Rows = append(t.Rows, []string{
			string(d.Name), precise("s")(d.Seconds), units.Optional(d.Watts, precise("W")), units.Optional(d.Joules, precise("J")),
		})
	}
	if len(t.Rows) > 1 {
		t.Note = "Domains overlap, so do not add them up."
	}
	return t
}

func writeBenchfmtPowerLog(w io.Writer, log *logsummary.Summary) error {
	writer := benchfmt.NewWriter(w)
	for _, d := range log.Domains {
		if d.Joules == nil {
			continue
		}
		values := []benchfmt.Value{{Value: d.Seconds, Unit: "sec"}, {Value: *d.Watts, Unit: "W"}, {Value: *d.Joules, Unit: "J"}}
		if err := writer.Write(&benchfmt.Result{Name: benchmarkName("PowerLog", "domain", string(d.Name)), Iters: 1, Values: values}); err != nil {
			return err
		}
	}
	return nil
}

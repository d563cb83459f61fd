package render

import (
	"encoding/csv"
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
		return encodeJSON(w, log)
	case "csv":
		return writeCSVPowerLog(w, log)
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
	t := bench.Table{Title: log.Tool + " log", Header: []string{"domain", "duration", "mean power", "energy"}}
	for _, d := range log.Domains {
		t.Rows = append(t.Rows, []string{
			string(d.Name), precise(&d.Seconds, "s"), precise(d.Watts, "W"), precise(d.Joules, "J"),
		})
	}
	if len(t.Rows) > 1 {
		t.Note = "Domains overlap, so do not add them up."
	}
	return t
}

// precise gives five digits, because a total is often the input of a further calculation.
func precise(x *float64, unit string) string {
	if x == nil {
		return units.Missing
	}
	// The 'g' format rounds, but may use an exponent, which numberCell does not.
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(*x, 'g', 5, 64), 64)
	return numberCell(&rounded) + " " + unit
}

func writeCSVPowerLog(w io.Writer, log *logsummary.Summary) error {
	records := [][]string{{"domain", "seconds", "watts", "joules"}}
	for _, d := range log.Domains {
		records = append(records, []string{string(d.Name), numberCell(&d.Seconds), numberCell(d.Watts), numberCell(d.Joules)})
	}
	return csv.NewWriter(w).WriteAll(records)
}

func writeBenchfmtPowerLog(w io.Writer, log *logsummary.Summary) error {
	writer := benchfmt.NewWriter(w)
	for _, d := range log.Domains {
		if d.Joules == nil {
			continue
		}
		values := []benchfmt.Value{{Value: d.Seconds, Unit: "sec"}, {Value: *d.Watts, Unit: "W"}, {Value: *d.Joules, Unit: "J"}}
		name := benchmarkName("PowerLog", []namePart{{"domain", string(d.Name)}})
		if err := writer.Write(&benchfmt.Result{Name: name, Iters: 1, Values: values}); err != nil {
			return err
		}
	}
	return nil
}

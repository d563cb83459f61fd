package render

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/keyrace/keyrace/bench"
)

// textCell keeps a spreadsheet from reading text as a formula.
func textCell(text string) string {
	text = Plain(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

// numberCell leaves the cell empty for a figure that was not measured.
func numberCell[T int | float64](x *T) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(float64(*x), 'f', -1, 64)
}

func countCell(c bench.Count) string {
	if c == 0 {
		return ""
	}
	return strconv.Itoa(int(c))
}

var countColumns = []string{
	"public_bytes", "private_bytes", "ciphertext_bytes", "shared_bytes", "signature_bytes",
	"classical_bits", "quantum_bits", "nist_level",
}

// counts returns the values of countColumns.
func counts(s bench.Scheme) []bench.Count {
	return []bench.Count{
		s.PublicBytes, s.PrivateBytes, s.CiphertextBytes, s.SharedBytes, s.SignatureBytes,
		s.ClassicalBits, s.QuantumBits, s.NISTLevel,
	}
}

func writeCSV(w io.Writer, r *bench.Results) error {
	if r.Study != nil {
		return csv.NewWriter(w).WriteAll(studyRecords(r.Study))
	}
	records := [][]string{slices.Concat(
		[]string{"id", "scheme", "status", "impl", "version", "build", "variant", "isa", "op", "threads", "message_bytes"},
		[]string{"median_ns", "low_ns", "high_ns", "mean_ns", "ops_per_second", "heap_bytes", "allocs", "stack_bytes"},
		energyColumns, countColumns, []string{"random", "error", "mean_low_ns", "mean_high_ns", "peak_heap_bytes"})}
	for _, row := range r.Results {
		s := r.Scheme(row.Scheme)
		var median, low, high, mean, meanLow, meanHigh *float64
		if ns := row.NS; ns != nil {
			median, low, high = &ns.Median, ns.Low, ns.High
			mean, meanLow, meanHigh = &ns.Mean, ns.MeanLow, ns.MeanHigh
		}
		records = append(records, slices.Concat(
			mapped([]string{row.ID, row.Scheme, string(s.Status), row.Impl, row.Version, row.Build, row.Variant, row.ISA, row.Op}, textCell),
			[]string{strconv.Itoa(row.Threads), countCell(row.MessageBytes)},
			mapped([]*float64{median, low, high, mean, row.OpsPerSecond, row.HeapBytes, row.Allocs}, numberCell),
			[]string{numberCell(row.StackBytes)},
			energyCells(row.Energy),
			mapped(counts(s), countCell),
			[]string{strconv.FormatBool(row.Random), textCell(row.Error)},
			[]string{numberCell(meanLow), numberCell(meanHigh), numberCell(row.PeakHeapBytes)}))
	}
	return csv.NewWriter(w).WriteAll(records)
}

func writeCSVList(w io.Writer, r *bench.Results) error {
	records := [][]string{slices.Concat([]string{"name", "kind", "family", "status"}, countColumns, []string{"impls", "source", "note"})}
	for _, s := range r.Schemes {
		records = append(records, slices.Concat(
			mapped([]string{s.Name, string(s.Kind), s.Family, string(s.Status)}, textCell),
			mapped(counts(s), countCell),
			mapped([]string{strings.Join(s.Impls, " "), s.Source, s.Note}, textCell)))
	}
	return csv.NewWriter(w).WriteAll(records)
}

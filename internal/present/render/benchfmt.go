package render

import (
	"io"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/keyrace/keyrace/bench"
)

// benchmarkName joins keys and values as benchstat reads them, leaving out the
// empty ones.
func benchmarkName(base string, pairs ...string) benchfmt.Name {
	separators := strings.NewReplacer(" ", "_", "/", "_")
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if pairs[1] != "" {
			base += "/" + pairs[0] + "=" + separators.Replace(Plain(pairs[1]))
		}
	}
	return benchfmt.Name(base)
}

func benchmarkConfig(m bench.Machine) []benchfmt.Config {
	return mapped([][2]string{{"goos", m.OS}, {"goarch", m.Arch}, {"cpu", m.CPU}}, func(pair [2]string) benchfmt.Config {
		return benchfmt.Config{Key: pair[0], Value: []byte(Plain(pair[1])), File: true}
	})
}

// writeBenchfmt writes a line for each slice, so that benchstat sees the spread.
// The name ends with the threads, because benchstat would read the "-768" of a
// scheme there as a number of processors.
func writeBenchfmt(w io.Writer, r *bench.Results) error {
	writer, config := benchfmt.NewWriter(w), benchmarkConfig(r.Machine)
	for _, row := range r.Results {
		name := benchmarkName("Race", "scheme", row.Scheme, "status", string(r.Scheme(row.Scheme).Status), "op", row.Op,
			"impl", row.Impl, "build", row.Build, "isa", row.ISA, "variant", row.Variant, "threads", strconv.Itoa(row.Threads))
		for _, sample := range row.Samples {
			values := []benchfmt.Value{{Value: sample.NS, Unit: "ns/op"}}
			if row.HeapBytes != nil && row.Allocs != nil {
				values = append(values, benchfmt.Value{Value: *row.HeapBytes, Unit: "B/op"}, benchfmt.Value{Value: *row.Allocs, Unit: "allocs/op"})
			}
			if err := writer.Write(&benchfmt.Result{Config: config, Name: name, Iters: sample.Ops, Values: values}); err != nil {
				return err
			}
		}
		for _, line := range energyLines(row) {
			line.Config, line.Name = config, name
			if err := writer.Write(line); err != nil {
				return err
			}
		}
	}
	return writeClaimComments(w, r.Study)
}

func writeBenchfmtList(w io.Writer, r *bench.Results) error {
	writer, config := benchfmt.NewWriter(w), benchmarkConfig(r.Machine)
	for _, s := range r.Schemes {
		var values []benchfmt.Value
		for i, count := range counts(s) {
			if count > 0 {
				values = append(values, benchfmt.Value{Value: float64(count), Unit: countColumns[i]})
			}
		}
		if values == nil {
			continue
		}
		name := benchmarkName("Facts", "scheme", s.Name, "status", status(s))
		if err := writer.Write(&benchfmt.Result{Config: config, Name: name, Iters: 1, Values: values}); err != nil {
			return err
		}
	}
	return nil
}

package render

import (
	"io"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/keyrace/keyrace/bench"
)

// A namePart is a key and its value in the name of a benchmark.
type namePart struct{ key, value string }

// benchmarkName joins the parts as benchstat reads them, leaving out the empty ones.
func benchmarkName(base string, parts []namePart) benchfmt.Name {
	separators := strings.NewReplacer(" ", "_", "/", "_")
	name := base
	for _, part := range parts {
		if part.value != "" {
			name += "/" + part.key + "=" + separators.Replace(Plain(part.value))
		}
	}
	return benchfmt.Name(name)
}

func benchmarkConfig(m bench.Machine) []benchfmt.Config {
	return []benchfmt.Config{
		{Key: "goos", Value: []byte(Plain(m.OS)), File: true},
		{Key: "goarch", Value: []byte(Plain(m.Arch)), File: true},
		{Key: "cpu", Value: []byte(Plain(m.CPU)), File: true},
	}
}

// otherMessage is the length of a row's message, or empty if it has none or the usual one.
func otherMessage(row *bench.Result) string {
	if hasUsualMessage(row) {
		return ""
	}
	return strconv.Itoa(int(row.MessageBytes))
}

// writeBenchfmt writes a line for each slice, so that benchstat sees the spread.
// The name ends with the threads, because benchstat would read the "-768" of a
// scheme there as a number of processors.
func writeBenchfmt(w io.Writer, r *bench.Results) error {
	writer := benchfmt.NewWriter(w)
	config := benchmarkConfig(r.Machine)
	for _, row := range r.Results {
		name := benchmarkName("Race", []namePart{
			{"scheme", row.Scheme},
			{"status", string(r.Scheme(row.Scheme).Status)},
			{"op", row.Op},
			{"impl", row.Impl},
			{"build", row.Build},
			{"isa", row.ISA},
			{"variant", row.Variant},
			{"message", otherMessage(row)},
			{"threads", strconv.Itoa(row.Threads)},
		})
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
			line.Config = config
			line.Name = name
			if err := writer.Write(line); err != nil {
				return err
			}
		}
	}
	return writeClaimComments(w, r.Study)
}

func writeBenchfmtList(w io.Writer, r *bench.Results) error {
	writer := benchfmt.NewWriter(w)
	config := benchmarkConfig(r.Machine)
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
		name := benchmarkName("Facts", []namePart{{"scheme", s.Name}, {"status", status(s)}})
		if err := writer.Write(&benchfmt.Result{Config: config, Name: name, Iters: 1, Values: values}); err != nil {
			return err
		}
	}
	return nil
}

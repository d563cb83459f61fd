// Package fake makes up results, for tests of the code that reads them.
package fake

import (
	"strings"

	"github.com/keyrace/keyrace/bench"
)

// Rounds is how many slices each row has.
const Rounds = 30

// Results returns a race of the schemes, with a steady yardstick and no rows.
func Results(schemes ...bench.Scheme) *bench.Results {
	return &bench.Results{
		Format:  bench.Format,
		Machine: bench.Machine{CPU: "Test CPU", Cores: 2, OS: "linux", Arch: "amd64", Go: "go1.26", Keyrace: "v1"},
		Method:  bench.Method{Time: 1e8, Rounds: Rounds, Yardstick: Samples(func(int) float64 { return 700 })},
		Schemes: schemes, Results: []*bench.Result{},
	}
}

// Samples returns a slice for each round.
func Samples(ns func(round int) float64) []bench.Sample {
	samples := make([]bench.Sample, Rounds)
	for round := range samples {
		samples[round] = bench.Sample{Round: round, Ops: 1, NS: ns(round)}
	}
	return samples
}

// Row adds a row whose median is ns, give or take 1 %.
func Row(r *bench.Results, scheme, impl, op string, ns float64) *bench.Result {
	row := &bench.Result{
		ID: strings.Join([]string{scheme, impl, op}, "/"), Scheme: scheme, Impl: impl, Op: op, Threads: 1,
		Samples: Samples(func(round int) float64 { return ns * (1 + float64((round+len(impl))%3-1)/128) }),
	}
	row.NS, row.OpsPerSecond = bench.Summarize(row.Samples), new(1e9/ns)
	r.Results = append(r.Results, row)
	return row
}

// Exchange adds a row for each of the three steps, and one for their sum.
func Exchange(r *bench.Results, scheme, impl string, keygen, encaps, decaps float64) []*bench.Result {
	return []*bench.Result{
		Row(r, scheme, impl, bench.OpKeygen, keygen), Row(r, scheme, impl, bench.OpEncaps, encaps),
		Row(r, scheme, impl, bench.OpDecaps, decaps), Row(r, scheme, impl, bench.OpExchange, keygen+encaps+decaps),
	}
}

// KEM returns the facts of a key exchange that sends so many bytes each way.
func KEM(name string, status bench.Status, level, bytes bench.Count) bench.Scheme {
	return bench.Scheme{
		Name: name, Kind: bench.KindKEM, Status: status, NISTLevel: level, ClassicalBits: 128,
		PublicBytes: bytes, CiphertextBytes: bytes,
	}
}

// Hostile returns a race that has, in every place for a name, one that holds a
// formula, markup and control characters, and is too long for a line.
func Hostile() *bench.Results {
	name := "=1+1|<script>alert(1)</script>\x1b[31m\n[a](b)" + strings.Repeat(" wide", 30)
	scheme := KEM(name, bench.Status(name), 1, 100)
	scheme.Source = name
	scheme.Note = name
	scheme.Impls = []string{name}
	r := Results(scheme)
	r.Machine.CPU = name
	r.Warnings = []string{name}
	rows := Exchange(r, name, name, 1, 2, 3)
	rows[0].Error = name
	Exchange(r, name, "keyrace", 1, 2, 3)
	return r
}

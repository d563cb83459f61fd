package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/units"
)

// withStatus returns a scheme's name with its status in brackets.
func withStatus(r *bench.Results, scheme string) string {
	return fmt.Sprintf("%s (%s)", scheme, status(r.Scheme(scheme)))
}

func status(s bench.Scheme) string { return cmp.Or(string(s.Status), "status unknown") }

// task is a row's op, with the length of its message unless that is the usual one.
func task(row *bench.Result) string {
	if hasUsualMessage(row) {
		return row.Op
	}
	return row.Op + " " + quantity.ExactBytes(int(row.MessageBytes))
}

func hasUsualMessage(row *bench.Result) bool {
	return row.MessageBytes <= 0 || row.MessageBytes == bench.DefaultMessageBytes
}

// facts describes a scheme's security and the bytes that it sends.
func facts(s bench.Scheme) []string {
	var parts []string
	switch {
	case s.NISTLevel > 0:
		parts = append(parts, fmt.Sprint("NIST level ", s.NISTLevel))
	case s.QuantumBits > 0:
		parts = append(parts, fmt.Sprintf("%d bits, %d quantum", s.ClassicalBits, s.QuantumBits))
	case s.ClassicalBits > 0:
		parts = append(parts, fmt.Sprintf("%d bits", s.ClassicalBits))
	}
	var sizes []string
	addSize := func(name string, size bench.Count) {
		if size > 0 {
			sizes = append(sizes, name+" "+quantity.Bytes(float64(size)))
		}
	}
	addSize("public key", s.PublicBytes)
	addSize("ciphertext", s.CiphertextBytes)
	addSize("signature", s.SignatureBytes)
	if sizes != nil {
		parts = append(parts, strings.Join(sizes, ", "))
	}
	return parts
}

// machineLine says where a race ran.
func machineLine(m bench.Machine) string {
	return fmt.Sprintf("%s, %d cores, %s/%s, %s, keyrace %s", m.CPU, m.Cores, m.OS, m.Arch, m.Go, m.Keyrace)
}

const intervalLegend = "Times are medians; ± or a range is the 95 % interval."

// legend explains the figures of a race.
func legend(r *bench.Results) string { return intervalLegend + marksAndWords(r) }

// marksAndWords is the part of a legend that depends on the rows. Each sentence begins with a space.
func marksAndWords(r *bench.Results) (text string) {
	if slices.ContainsFunc(r.Results, func(row *bench.Result) bool { return row.Random }) {
		text += " ~ marks the mean of an op of random cost."
	}
	return text + energyLegend(r) + glossary(r)
}

// glossary explains those words of a race that a newcomer may not know.
func glossary(r *bench.Results) (text string) {
	has := func(matches func(*bench.Result) bool) bool { return slices.ContainsFunc(r.Results, matches) }
	if r.Study != nil {
		return ""
	}
	if has(func(row *bench.Result) bool { return row.Op == bench.OpEncaps || row.Op == bench.OpExchange }) {
		text += " In an exchange the client makes a key (keygen), the server makes a secret for it (encaps), and the client recovers that (decaps)."
	}
	if has(func(row *bench.Result) bool { return row.Variant == "no-alloc" }) {
		text += " no-alloc fills the caller's memory."
	}
	if has(func(row *bench.Result) bool { return row.ISA != "" }) {
		text += " generic, avx2, avx512 and neon are the levels of CPU instructions that keyrace can use."
	}
	if slices.ContainsFunc(r.Schemes, func(s bench.Scheme) bool { return s.NISTLevel > 0 }) {
		text += " NIST levels 1, 3 and 5 are as hard to break as AES-128, AES-192 and AES-256."
	}
	return text
}

const peakHeapHeader = "peak heap"

func hasPeakHeap(row *bench.Result) bool { return row.PeakHeapBytes != nil }

// detailHeader names the cells that details gives for rows like this one.
func detailHeader(row *bench.Result) []string {
	if row.Handshakes != nil {
		return []string{"p99", "per second", "sent", "received", "failed"}
	}
	return []string{"per second", "heap", "allocs", "stack", peakHeapHeader}
}

// details gives a row's throughput and its memory, or for handshakes its traffic.
func details(row *bench.Result) []string {
	rate := units.Optional(row.OpsPerSecond, quantity.Number)
	if h := row.Handshakes; h != nil {
		return []string{
			units.Optional(h.P99, quantity.Time), rate, units.Count(h.SentBytes), units.Count(h.ReceivedBytes), fmt.Sprint(h.Failed),
		}
	}
	return []string{
		rate,
		units.Optional(row.HeapBytes, quantity.Bytes),
		units.Optional(row.Allocs, func(n float64) string { return fmt.Sprintf("%.0f", n) }),
		units.Optional(row.StackBytes, quantity.Bytes),
		units.Optional(row.PeakHeapBytes, quantity.Bytes),
	}
}

package assure

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/assure/listing"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// A probe is a build of ./probe, in a folder of its own.
type probe struct {
	dir      string
	text     string // its disassembly
	code     listing.Listing
	coverage *coverage
}

func buildProbe(t *testing.T, o overlay) *probe {
	t.Helper()
	o.declassify(t)
	o.shrinkTrees()
	p := &probe{dir: t.TempDir(), coverage: instrument(t, o, "amd64")}
	o["internal/assure/probe/coverage.go"] = p.coverage.source("main", "func init() { atExit = printCoverage }")

	run(t, root, "go", "build", o.flag(t), "-ldflags=-w", "-o", p.dir, "./internal/assure/probe")
	p.text = disassemble(t, "objdump", filepath.Join(p.dir, "probe"))
	p.code = listing.Parse(p.text)
	return p
}

// shrinkTrees gives SLH-DSA's s sets two layers of small trees. At their real size, one
// signature would take valgrind minutes. The heights are only the bounds of loops.
func (o overlay) shrinkTrees() {
	o["internal/crypto/scheme/slhdsa/shrunk.go"] = `package slhdsa
func init() {
	for _, p := range Sets {
		if p.name[len(p.name)-1] == 's' {
			p.layers, p.treeHeight, p.forsHeight = 2, 1, 3
		}
	}
}
`
}

// A result says what a check went through, and what it found.
type result struct {
	checked, leaks []string
	ran            []string // assembly routines
}

func (p *probe) valgrind(t *testing.T, level cpu.Level, variables []string, arguments ...string) string {
	t.Helper()
	return run(t, p.dir, slices.Concat(variables, []string{
		cpu.Override + "=" + string(level), "GOGC=off", "GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1",
		"valgrind", "--vex-guest-max-insns=20", // Longer runs of vector instructions overflow its translator.
	}, arguments)...)
}

// leakKinds words memcheck's kinds of error as traces do.
var leakKinds = map[string]string{"UninitCondition": "branch", "UninitValue": "address"}

// taint runs operations under memcheck, with their secrets marked.
func (p *probe) taint(t *testing.T, level cpu.Level, pattern string) (r result) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "report.xml")
	output := p.valgrind(t, level, nil, "--xml=yes", "--xml-file="+file, "--error-limit=no", "--leak-check=no", "--num-callers=4",
		"./probe", "taint", pattern)
	var report struct {
		Errors []struct {
			Thread int      `xml:"tid"`
			Kind   string   `xml:"kind"`
			Stack  []string `xml:"stack>frame>ip"`
		} `xml:"error"`
	}
	if err := xml.Unmarshal([]byte(read(t, file)), &report); err != nil {
		t.Fatal(err)
	}
	controlSeen := false
	for _, e := range report.Errors {
		address, _ := strconv.ParseUint(e.Stack[0], 0, 64)
		at := p.code[address]
		if controlSeen && e.Thread == 1 {
			r.leaks = append(r.leaks, fmt.Sprintf("%s in %s (%s)", cmp.Or(leakKinds[e.Kind], e.Kind), at.Function, at.Text))
		}
		controlSeen = controlSeen || at.Function == "main.branchOnSecret"
	}
	if !controlSeen {
		t.Fatal("memcheck missed the probe's own branch on a secret")
	}
	table := p.coverage.merge(t, output)
	for _, routine := range p.coverage.routines {
		if routine.ran(table) {
			r.ran = append(r.ran, routine.name)
		}
	}
	r.checked = after("checked ", output)
	return r
}

// trace compares the addresses of whole operations.
func (p *probe) trace(t *testing.T, level cpu.Level, pattern string) result {
	t.Helper()
	tools := t.TempDir()
	ask := func(flags ...string) []string {
		return strings.Fields(run(t, root, append([]string{"pkg-config", "valgrind"}, flags...)...))
	}
	run(t, ".", slices.Concat([]string{
		"gcc", "-O2", "-DVGA_amd64", "-DVGO_linux", "-DVGP_amd64_linux", "-fno-stack-protector", "-static", "-nostdlib", "-u", "_start",
		"-Wl,-Ttext-segment=" + ask("--variable=valt_load_address")[0], "-o", tools + "/addresses-amd64-linux", "testdata/addresses.c",
	}, ask("--cflags", "--libs"))...)
	return traced(p.valgrind(t, level, []string{"VALGRIND_LIB=" + tools}, "--tool=addresses", "./probe", "trace", pattern))
}

// step compares the addresses of the kernels whose names end in suffix, inside whole operations.
// Each kernel is followed for the first so many instructions that it runs in each.
func (p *probe) step(t *testing.T, level cpu.Level, suffix, pattern string, budget int) result {
	t.Helper()
	var kernels strings.Builder
	head := regexp.MustCompile(`^\w+ <` + module + `\S+` + suffix + `\.abi0>`)
	for function := range strings.SplitSeq(p.text, "\n\n") {
		if head.MatchString(function) {
			fmt.Fprintln(&kernels, function)
		}
	}
	dir := t.TempDir()
	write(t, filepath.Join(dir, "testdata", "listing"), kernels.String())
	command := []string{"GOGC=off", cpu.Override + "=" + string(level)}
	if !slices.Contains(cpu.Supported(), level) {
		command = []string{filepath.Join(root, ".ci", "run-avx512")}
	}
	return traced(run(t, dir, append(command, filepath.Join(p.dir, "probe"), "step", pattern, strconv.Itoa(budget))...))
}

func traced(output string) result {
	return result{checked: after("checked ", output), leaks: after("leak: ", output), ran: after("ran "+module, output)}
}

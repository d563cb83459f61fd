package assure

import (
	"debug/elf"
	"debug/gosym"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/assure/listing"
	"github.com/keyrace/keyrace/internal/testenv"
)

// A scan forbids a kind of instruction.
type scan struct {
	name, arch string
	kind       string // matches the instruction
	beside     string // if set, the function must also have one of these
	in         string // matches the function, without the module's path
	except     string // the section of exemptionsFile that lists the functions left out
}

const (
	division = "a division"
	escape   = "a way from data to a branch or an address"
)

// Secrets in a vector kernel can steer it only if they leave the vector registers. So the
// last three cover every path through the kernels that valgrind cannot run.
var scans = []scan{
	{name: division, arch: "amd64", kind: `^v?(i?div|sqrt)`},
	{name: division, arch: "arm64", kind: `^([suf]div|fsqrt)`},
	{
		name: escape, arch: "amd64", in: `(AVX512|SHA)$`, except: "vector-to-scalar",
		kind: `gather|scatter|^v?p?test.*mm\d+$|^k(or)?test|comis|maskmov|` +
			`%([xyz]mm\d+|k\d),%[re]\w+$|` + // into a general register
			`^(mov|add|sub|and|or|xor|cmp|test|imul|bt|popcnt|s[ah][lr]|ro|pext|pdep)\w* .*\(%r([a-d]x|[sd]i|\d+)[,)]`, // scalar use of memory
	},
	{
		name: "a memory access under a mask that may be data", arch: "amd64", in: `AVX512$`, except: "data-mask",
		kind: `\(.*\{%k`, beside: `^v.*,%k\d|^kmov.*\(`,
	},
	{
		name: escape, arch: "arm64", in: `(NEON|SHA3)$`, except: "vector-to-scalar",
		kind: `^(fcmp|[su]mov)|^(f?mov|fcvt\w+)\s+[wx]\d+, [vbhsd]\d|^ld\w+\s+[wx]\d+,.*\[x`,
	},
}

// TestScans reads the code that operations on secrets link, as it is shipped.
func TestScans(t *testing.T) {
	optIn(t)
	t.Parallel()
	for arch, objdump := range map[string]string{"amd64": "objdump", "arm64": "aarch64-linux-gnu-objdump"} {
		program := filepath.Join(t.TempDir(), "probe")
		run(t, root, "GOARCH="+arch, "go", "build", "-trimpath", "-ldflags=-w", "-o", program, "./internal/assure/probe")
		code := listing.Parse(disassemble(t, objdump, program))
		for _, s := range scans {
			if s.arch == arch {
				s.check(t, code, sourceLines(t, program))
			}
		}
	}
}

// isStackCheck reports whether an instruction, so many bytes into its function, is the
// comparison with the stack's limit that the assembler puts before a large frame.
func isStackCheck(text string, offset uint64) bool {
	const prologueBytes = 24
	return offset < prologueBytes && slices.Equal(strings.Fields(text), []string{"cmp", "0x10(%r14),%r12"})
}

// sourceLines returns a function that gives the "path:line" of an address in a program.
func sourceLines(t *testing.T, program string) func(address uint64) string {
	t.Helper()
	file := testenv.Must(elf.Open(program))
	defer file.Close()
	data := testenv.Must(file.Section(".gopclntab").Data())
	table := testenv.Must(gosym.NewTable(nil, gosym.NewLineTable(data, file.Section(".text").Addr)))
	return func(address uint64) string {
		path, line, _ := table.PCToLine(address)
		return fmt.Sprintf("%s:%d", strings.TrimPrefix(path, module), line)
	}
}

func (s scan) check(t *testing.T, code listing.Listing, lineOf func(address uint64) string) {
	t.Helper()
	kind, beside, in := regexp.MustCompile(s.kind), regexp.MustCompile(s.beside), regexp.MustCompile(s.in)
	exempt := exemptions(t)[s.except]
	var publicLines map[string]bool
	if s.name == division {
		publicLines = publicDivisions(t)
	}
	functions := map[string][]uint64{}
	for address, instruction := range code {
		functions[instruction.Function] = append(functions[instruction.Function], address)
	}
	isKind := func(address uint64) bool { return kind.MatchString(code[address].Text) }
	isBeside := func(address uint64) bool { return beside.MatchString(code[address].Text) }

	scanned, canMatch := 0, false
	for function, addresses := range functions {
		canMatch = canMatch || slices.ContainsFunc(addresses, isKind)
		name, ours := strings.CutPrefix(function, module)
		if !ours || !in.MatchString(name) || slices.Contains(exempt, name) {
			continue
		}
		scanned++
		if !slices.ContainsFunc(addresses, isBeside) {
			continue
		}
		entry := slices.Min(addresses)
		for _, address := range addresses {
			if isKind(address) && !isStackCheck(code[address].Text, address-entry) && !publicLines[lineOf(address)] {
				t.Errorf("%s: %s has %s at %s: %s", s.arch, name, s.name, lineOf(address), code[address].Text)
			}
		}
	}
	// The runtime and the exceptions have each kind, which shows that the scan can see it.
	if !canMatch || scanned == 0 {
		t.Errorf("%s: the scan for %s sees nothing", s.arch, s.name)
	}
	t.Logf("%s: scanned %d functions for %s", s.arch, scanned, s.name)
}

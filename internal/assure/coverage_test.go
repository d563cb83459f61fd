package assure

import (
	"fmt"
	"math/big"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// A routine is a TEXT symbol.
type routine struct {
	name     string   // such as internal/crypto/symmetric/keccak.permuteBMI
	pointers []string // the arguments that are pointers or slices
	slot     int      // of its first word in the table
}

// A coverage describes a table that instrumented assembly fills in. Each routine has a
// word that says that it ran, and then two for each pointer argument: that it once
// pointed into guarded memory, and that it once pointed at the start of such a buffer.
type coverage struct {
	routines []routine
	words    int
}

var (
	textLine = regexp.MustCompile(`(?m)^TEXT (\S*)\(SB\).*\n`)
	argument = regexp.MustCompile(`(\w+)\+\d+\(FP\)`)

	// Each sets the table's word at an offset if the operand, under a mask, has a value.
	// Go's assembly convention saves no registers.
	recordIfEqual = map[string]string{
		"amd64": `MOVQ %s, AX; MOVQ $%#x, BX; ANDQ BX, AX; MOVQ $%#x, BX; CMPQ AX, BX; JNE 2(PC); MOVQ $1, coverage+%d(SB)`,
		"arm64": `MOVD %s, R0; AND $%#x, R0; MOVD $%#x, R1; CMP R0, R1; BNE 3(PC); MOVD $coverage+%d(SB), R0; MOVD R1, (R0)`,
	}
)

// Guarded memory is in the terabyte from guardBase, and each buffer starts a page.
const guardBase, insideMask, startMask = testenv.GuardBase, uint64(0xff << 40), uint64(0xff<<40 | 0xfff)

func (r routine) ran(table *big.Int) bool { return table.Bit(r.slot) != 0 }

// guarded reports where a pointer argument has pointed.
func (r routine) guarded(table *big.Int, pointer int) (inside, atStart bool) {
	first := r.slot + 1 + 2*pointer
	return table.Bit(first) != 0, table.Bit(first+1) != 0
}

// instrument makes all assembly for an architecture fill in the table.
func instrument(t *testing.T, o overlay, arch string) *coverage {
	t.Helper()
	c := new(coverage)
	for _, file := range shippedFiles(t, ".", "_"+arch+".s") {
		dir := path.Dir(file)
		var declarations string
		for _, source := range shippedFiles(t, dir, "_"+arch+".go") {
			if path.Dir(source) == dir {
				declarations += o.read(t, source)
			}
		}
		o[file] = c.annotate(t, arch, dir, o.read(t, file), declarations)
	}
	return c
}

func (c *coverage) annotate(t *testing.T, arch, dir, text, declarations string) string {
	t.Helper()
	heads, bodies := textLine.FindAllStringSubmatch(text, -1), textLine.Split(text, -1)
	var out strings.Builder
	out.WriteString(bodies[0])
	for i, head := range heads {
		name, body := strings.TrimPrefix(head[1], "·"), bodies[i+1]
		_, signature, declared := strings.Cut(declarations, "\nfunc "+name+"(")
		if !declared {
			t.Fatalf("%s does not declare %s in a file for %s", dir, name, arch)
		}
		signature, _, _ = strings.Cut(signature, ")")

		r := routine{name: dir + "." + name, slot: c.words}
		out.WriteString(head[0])
		record := func(operand string, mask uint64) {
			fmt.Fprintf(&out, recordIfEqual[arch]+"\n", operand, mask, guardBase, 8*c.words)
			c.words++
		}
		record(fmt.Sprintf("$%#x", guardBase), insideMask) // This always matches, and so records the call.
		for _, match := range argument.FindAllStringSubmatch(body, -1) {
			operand := match[0]
			argumentName, isSlice := strings.CutSuffix(match[1], "_base")
			isPointer := regexp.MustCompile(`\b` + match[1] + `(, \w+)* (\*|unsafe\.Pointer)`).MatchString(signature)
			if (isPointer || isSlice) && !slices.Contains(r.pointers, argumentName) {
				r.pointers = append(r.pointers, argumentName)
				record(operand, insideMask)
				record(operand, startMask)
			}
		}
		out.WriteString(body)
		c.routines = append(c.routines, r)
	}
	return out.String()
}

// source returns a Go file that holds the table. The declaration should call
// printCoverage, whose output [coverage.merge] reads.
func (c *coverage) source(packageName, declaration string) string {
	return fmt.Sprintf(`package %s
import ("fmt"; "math/big"; _ "unsafe")
%s
//go:linkname coverage coverage
var coverage [%d]uint64
func printCoverage() {
	var set big.Int
	for i, word := range coverage {
		if word != 0 {
			set.SetBit(&set, i, 1)
		}
	}
	fmt.Printf("coverage %%x\n", &set)
}
`, packageName, declaration, c.words)
}

// merge ORs together the tables in the output of some programs, a bit for each word.
func (c *coverage) merge(t *testing.T, output string) *big.Int {
	t.Helper()
	table := new(big.Int)
	for _, line := range after("coverage ", output) {
		set, ok := new(big.Int).SetString(line, 16)
		if !ok {
			t.Fatalf("%q is not a coverage table", line)
		}
		table.Or(table, set)
	}
	return table
}

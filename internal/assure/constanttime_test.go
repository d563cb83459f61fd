package assure

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// These patterns pick the probe's operations. One that starts with "!" names what is left out.
const (
	everything = ""
	// Memcheck cannot judge the reading of PEM. FrodoKEM runs the lwe kernels, and
	// FrodoKEM-1344 runs the same code as FrodoKEM-976, for twice as long.
	tainted = "!^(pem|kernels/lwe|frodokem/FrodoKEM-1344)"
	// These FrodoKEM sets take generic Go minutes to trace.
	tracedOnGeneric = "!^frodokem/FrodoKEM-(976-SHAKE|1344)"
	// Single-stepping is slow, so these are few. Together they must run every AVX-512 kernel.
	stepped = "^(mlkem/512|mldsa/ML-DSA-44/stored|kernels/x25519|kernels/lwe|slhdsa/SLH-DSA-(SHA2-128|SHA2-192|SHAKE-128)s)"
	// Together these run every kernel that uses the SHA instructions.
	steppedOnSHA = "^slhdsa/SLH-DSA-SHA2-(128|256)s"
)

// expect fails unless the check went through its operations on the level, found nothing,
// and ran each linked routine that is wanted and none that is unwanted.
func (p *probe) expect(t *testing.T, r result, level cpu.Level, isWanted, isUnwanted func(routine string) bool) {
	t.Helper()
	for _, leak := range slices.Compact(slices.Sorted(slices.Values(r.leaks))) {
		t.Error("a secret decides the", leak)
	}
	if len(r.checked) == 0 {
		t.Error("nothing was checked")
	}
	for _, line := range r.checked {
		t.Log(line)
		if strings.Fields(line)[2] != string(level) {
			t.Error("that is not level", level)
		}
	}
	linked := map[string]bool{}
	for _, instruction := range p.code {
		linked[strings.TrimPrefix(instruction.Function, module)] = true
	}
	publicInput := exemptions(t)["public-input"]
	for _, routine := range p.coverage.routines {
		name, ran := routine.name, slices.Contains(r.ran, routine.name)
		switch {
		case !linked[name] || slices.Contains(publicInput, name):
		case isUnwanted(name) && ran:
			t.Error(name, "ran")
		case !isUnwanted(name) && isWanted(name) && !ran:
			t.Error(name, "did not run")
		}
	}
}

// expectAll is expect for a check of every public package, at a level that valgrind has.
func (p *probe) expectAll(t *testing.T, r result, level cpu.Level) {
	t.Helper()
	if level == cpu.LevelGeneric {
		p.expect(t, r, level, noRoutine, regexp.MustCompile("AVX|ADX|BMI").MatchString)
	} else {
		p.expect(t, r, level, anyRoutine, beyondValgrind)
	}
	expectEveryPackage(t, r.checked)
}

// Valgrind has neither AVX-512 nor the SHA instructions.
func beyondValgrind(routine string) bool { return needsAVX512(routine) || needsSHA(routine) }

func needsSHA(routine string) bool { return strings.HasSuffix(routine, "SHA") }

func anyRoutine(string) bool { return true }
func noRoutine(string) bool  { return false }

func expectEveryPackage(t *testing.T, operations []string) {
	t.Helper()
	for _, name := range publicPackages(t) {
		if !slices.ContainsFunc(operations, func(operation string) bool { return strings.HasPrefix(operation, name) }) {
			t.Errorf("no operation checks package %s; package assure's doc says how to add one", name)
		}
	}
}

// needLevel skips unless the CPU has a level. Valgrind offers no more than the CPU does.
func needLevel(t *testing.T, level cpu.Level) {
	t.Helper()
	if !slices.Contains(cpu.Supported(), level) {
		t.Skip("this CPU lacks", level)
	}
}

func TestConstantTime(t *testing.T) {
	optIn(t)
	t.Parallel()
	p := buildProbe(t, overlay{})
	for _, level := range []cpu.Level{cpu.LevelGeneric, cpu.LevelAVX2} {
		t.Run("taint on "+string(level), func(t *testing.T) {
			needLevel(t, level)
			t.Parallel()
			p.expectAll(t, p.taint(t, level, tainted), level)
		})
		t.Run("traces on "+string(level), func(t *testing.T) {
			needLevel(t, level)
			t.Parallel()
			pattern := everything
			if level == cpu.LevelGeneric {
				pattern = tracedOnGeneric
			}
			p.expectAll(t, p.trace(t, level, pattern), level)
		})
	}
	t.Run("steps on avx512", func(t *testing.T) {
		t.Parallel()
		p.expect(t, p.step(t, cpu.LevelAVX512, "AVX512", stepped, 1000), cpu.LevelAVX512, needsAVX512, noRoutine)
	})
	t.Run("steps on SHA-NI", func(t *testing.T) {
		if !cpu.SHA {
			t.Skip("this CPU lacks SHA-NI")
		}
		t.Parallel()
		p.expect(t, p.step(t, cpu.LevelAVX2, "SHA", steppedOnSHA, 50000), cpu.LevelAVX2, needsSHA, noRoutine)
	})
}

// TestTraces is what TestConstantTime leaves out, because it is too slow for every commit.
func TestTraces(t *testing.T) {
	optIn(t)
	p := buildProbe(t, overlay{})
	t.Run("generic", func(t *testing.T) {
		t.Parallel()
		p.expectAll(t, p.trace(t, cpu.LevelGeneric, everything), cpu.LevelGeneric)
	})
	t.Run("avx512", func(t *testing.T) {
		t.Parallel()
		p.expect(t, p.step(t, cpu.LevelAVX512, "AVX512", "^(mlkem|mldsa|slhdsa/.*s/|xwing|frodokem/FrodoKEM-640|kernels/lwe)", 5000), cpu.LevelAVX512, needsAVX512, noRoutine)
	})
}

// plantLeaks adds leaks that change no result: a branch and an address in assembly, and
// a branch in ML-KEM's implicit rejection. It returns a pattern for the report of each.
func plantLeaks(t *testing.T, o overlay) []string {
	t.Helper()
	o.prepend(t, "internal/crypto/arith/field/p25519", "mulADX", "MOVQ x+8(FP), AX", "TESTB $1, (AX)", "JEQ leak", "INCQ AX", "leak:")
	o.prepend(t, "internal/crypto/arith/lwe", "sampleAVX2", "MOVQ words+0(FP), AX", "MOVBQZX (AX), BX", "ADDB $0, (AX)(BX*1)")

	const selection = "subtle.ConstantTimeCopy"
	planted := false
	for _, s := range parseFilesWith(t, o, "internal/crypto/scheme/mlkem", selection) {
		for node := range ast.Preorder(s.tree) {
			if call, ok := node.(*ast.CallExpr); ok && s.textOf(call.Fun) == selection {
				s.insert(call.Pos(), "_ = ")
				s.insert(call.Lparen, "; func(same int, to, from []byte) { if same == 1 { copy(to, from) } }")
				planted = true
			}
		}
		o[s.path] = s.edited()
	}
	if !planted {
		t.Fatalf("ML-KEM does not call %s, so no leak can be planted there", selection)
	}
	return []string{`branch in \S*p25519.mulADX`, `address in \S*lwe.sampleAVX2`, `branch in \S*scheme/mlkem\.`}
}

// prepend starts an amd64 assembly routine of a package with more instructions.
func (o overlay) prepend(t *testing.T, dir, routine string, instructions ...string) {
	t.Helper()
	for _, file := range shippedFiles(t, dir, "_amd64.s") {
		text := o.read(t, file)
		if head := regexp.MustCompile("TEXT ·" + routine + `\(.*\n`).FindString(text); head != "" {
			o[file] = strings.Replace(text, head, head+strings.Join(instructions, "\n")+"\n", 1)
			return
		}
	}
	t.Fatalf("%s has no routine %s, so no leak can be planted there", dir, routine)
}

// TestPlantedLeaks has each check find leaks that change no result.
func TestPlantedLeaks(t *testing.T) {
	optIn(t)
	needLevel(t, cpu.LevelAVX2)
	t.Parallel()
	o := overlay{}
	leaks := plantLeaks(t, o)
	p := buildProbe(t, o)
	const short = "^(mlkem/512|kernels)"
	expect := func(t *testing.T, r result, leaks []string) {
		t.Helper()
		found := strings.Join(r.leaks, "\n")
		for _, leak := range leaks {
			if !regexp.MustCompile(leak).MatchString(found) {
				t.Errorf("missed the %s; found:\n%s", leak, found)
			}
		}
	}
	expect(t, p.taint(t, cpu.LevelAVX2, short), leaks)
	expect(t, p.trace(t, cpu.LevelAVX2, short), leaks)
	t.Run("steps", func(t *testing.T) {
		if !cpu.ADX {
			t.Skip("this CPU lacks ADX")
		}
		expect(t, p.step(t, cpu.LevelAVX2, "(AVX2|ADX)", "^kernels", 10000), leaks[:2]) // It sees only assembly.
	})
}

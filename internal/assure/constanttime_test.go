package assure

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// tainted matches the operations that memcheck can judge. FrodoKEM-1344 runs the same
// code as FrodoKEM-976, for twice as long.
const tainted = "^(mlkem|xwing|tlshybrid|frodokem/FrodoKEM-(640|976)|mldsa|keyfile|kernels/p25519)"

// quick leaves out the FrodoKEM sets that take generic Go minutes to trace.
const quick = "^([^f]|frodokem/FrodoKEM-(640|976-AES))"

// publicOnly matches the linked routines that no check needs to see: they read CPUID,
// or make FrodoKEM's public matrix.
var publicOnly = regexp.MustCompile(`^internal/crypto/(cpu|symmetric/aesctr)\.|^internal/crypto/arith/lwe\.aesRows`)

// expect fails unless the check went through its operations on the level, found nothing,
// and ran each linked routine that wanted matches and none that unwanted does.
func (p *probe) expect(t *testing.T, r result, level cpu.Level, wanted, unwanted string) {
	t.Helper()
	for _, leak := range slices.Compact(slices.Sorted(slices.Values(r.leaks))) {
		t.Error("a secret decides the", leak)
	}
	if len(r.checked) == 0 {
		t.Error("nothing was checked")
	}
	for _, line := range r.checked {
		if t.Log(line); strings.Fields(line)[2] != string(level) {
			t.Error("that is not level", level)
		}
	}
	linked := map[string]bool{}
	for _, instruction := range p.code {
		linked[strings.TrimPrefix(instruction.Function, module)] = true
	}
	isWanted, isUnwanted := regexp.MustCompile(wanted).MatchString, regexp.MustCompile(unwanted).MatchString
	for _, routine := range p.census.routines {
		switch name, ran := routine.name, slices.Contains(r.ran, routine.name); {
		case !linked[name] || publicOnly.MatchString(name):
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
		p.expect(t, r, level, "withMemory", "AVX|ADX|BMI")
	} else {
		p.expect(t, r, level, "", "AVX512")
	}
	for _, path := range publicPackages(t) {
		name, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
		if !slices.ContainsFunc(r.checked, func(line string) bool { return strings.HasPrefix(line, name) }) {
			t.Error("no operation checks", path)
		}
	}
}

func TestConstantTime(t *testing.T) {
	optIn(t)
	t.Parallel()
	p := buildProbe(t)
	for _, level := range []cpu.Level{cpu.LevelGeneric, cpu.LevelAVX2} {
		t.Run("taint on "+string(level), func(t *testing.T) {
			t.Parallel()
			p.expectAll(t, p.taint(t, level, tainted), level)
		})
		t.Run("traces on "+string(level), func(t *testing.T) {
			t.Parallel()
			p.expectAll(t, p.trace(t, level, map[cpu.Level]string{cpu.LevelGeneric: quick, cpu.LevelAVX2: ""}[level]), level)
		})
	}
	t.Run("steps on avx512", func(t *testing.T) {
		t.Parallel()
		p.expect(t, p.step(t, cpu.LevelAVX512, "^(mlkem/512|mldsa/ML-DSA-44/stored|kernels/lwe)", 1000), cpu.LevelAVX512, "AVX512", "^$")
	})
}

// TestTraces is what TestConstantTime leaves out, because it is too slow for every commit.
func TestTraces(t *testing.T) {
	optIn(t)
	p := buildProbe(t)
	t.Run("generic", func(t *testing.T) {
		t.Parallel()
		p.expectAll(t, p.trace(t, cpu.LevelGeneric, ""), cpu.LevelGeneric)
	})
	t.Run("avx512", func(t *testing.T) {
		t.Parallel()
		p.expect(t, p.step(t, cpu.LevelAVX512, "^(mlkem|mldsa|xwing|frodokem/FrodoKEM-640|kernels/lwe)", 5000), cpu.LevelAVX512, "AVX512", "^$")
	})
}

// atEntry returns a patch that starts an assembly routine with more instructions.
func atEntry(t *testing.T, file, routine string, instructions ...string) patch {
	t.Helper()
	head := regexp.MustCompile("TEXT ·" + routine + `\(.*\n`).FindString(overlay{}.read(t, file))
	return patch{file, head, head + strings.Join(instructions, "\n") + "\n"}
}

// TestPlantedLeaks has each check find leaks that change no result.
func TestPlantedLeaks(t *testing.T) {
	optIn(t)
	t.Parallel()
	p := buildProbe(t,
		atEntry(t, "internal/crypto/arith/field/p25519/field_amd64.s", "ladderStepADX", "CMPQ swap+16(FP), $0", "JEQ leak", "INCQ AX", "leak:"),
		atEntry(t, "internal/crypto/arith/lwe/lwe_amd64.s", "sampleAVX2", "MOVQ words+0(FP), AX", "MOVBQZX (AX), BX", "ADDB $0, (AX)(BX*1)"),
		patch{"internal/crypto/scheme/mlkem/kem.go", "subtle.ConstantTimeCopy(", "_ = subtle.XORBytes; func(same int, to, from []byte) { if same == 1 { copy(to, from) } }("},
	)
	const short = "^(mlkem/512|kernels)"
	leaks := []string{`branch in \S*ladderStepADX`, `address in \S*lwe.sampleAVX2`, `branch in \S*mlkem\S*[dD]ecapsulate`}
	expect := func(r result, leaks []string) {
		t.Helper()
		found := strings.Join(r.leaks, "\n")
		for _, leak := range leaks {
			if !regexp.MustCompile(leak).MatchString(found) {
				t.Errorf("missed the %s; found:\n%s", leak, found)
			}
		}
	}
	expect(p.taint(t, cpu.LevelAVX2, short), leaks)
	expect(p.trace(t, cpu.LevelAVX2, short), leaks)
	expect(p.step(t, cpu.LevelAVX2, "^kernels", 10000), leaks[:2]) // It sees only assembly.
}

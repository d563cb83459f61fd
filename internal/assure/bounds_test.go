package assure

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// TestBounds runs the short tests with guard pages before their buffers, and requires
// that they run every assembly routine, with each of its pointers at such a page.
func TestBounds(t *testing.T) {
	optIn(t)
	exempt := exemptions(t)
	for _, arch := range architectures {
		t.Run(arch, func(t *testing.T) {
			t.Parallel()
			o := overlay{}
			c := instrument(t, o, arch)
			table := c.merge(t, runTests(t, o, c, arch))
			hasEveryExtension := arch == "arm64" || cpu.ADX && cpu.VAES && cpu.SHA
			pointers, tables := 0, 0
			for _, r := range c.routines {
				ran := r.ran(table)
				if !ran && !hasEveryExtension {
					t.Run(path.Base(r.name), func(t *testing.T) { t.Skip("this CPU lacks one of AVX2, ADX, VAES and SHA-NI") })
					continue
				}
				if !ran {
					t.Error("no test runs", r.name)
					continue
				}
				for i, name := range r.pointers {
					inside, atStart := r.guarded(table, i)
					argument := r.name + " " + name
					switch {
					case atStart, inside && slices.Contains(exempt["interior-pointer"], argument):
						pointers++
					case slices.Contains(exempt["fixed-table"], argument):
						tables++
					default:
						t.Errorf("no test gives %s its %s from the start of testenv.Guarded", r.name, name)
					}
				}
			}
			t.Logf("%d routines, %d guarded pointers, %d unguarded tables", len(c.routines), pointers, tables)
		})
	}
}

// runTests runs the short tests of the routines' packages, and returns their output.
func runTests(t *testing.T, o overlay, c *coverage, arch string) (output string) {
	t.Helper()
	var packages, withAVX512 []string
	for _, r := range c.routines {
		dir, _, _ := strings.Cut(r.name, ".")
		for !hasTests(dir) { // Generated packages are tested by their parent.
			dir = path.Dir(dir)
		}
		if !slices.Contains(packages, "./"+dir) {
			packages = append(packages, "./"+dir)
			// The last file of the external test package runs last.
			o[dir+"/zz_test.go"] = c.source(path.Base(dir)+"_test", `import "testing"; func TestPrintCoverage(*testing.T) { printCoverage() }`)
		}
		if needsAVX512(r.name) && !slices.Contains(withAVX512, dir) {
			withAVX512 = append(withAVX512, dir)
		}
	}
	programs := t.TempDir()
	run(t, root, append([]string{"GOARCH=" + arch, "go", "test", "-c", "-tags=guardbefore", "-vet=off", "-ldflags=-s", o.flag(t), "-o", programs}, packages...)...)

	var emulator []string
	if arch == "arm64" {
		emulator = []string{"qemu-aarch64", "-cpu", "max"}
	}
	for _, dir := range packages {
		program := filepath.Join(programs, path.Base(dir)+".test")
		output += run(t, filepath.Join(root, dir), append(emulator, program, "-test.short")...)
		if !slices.Contains(withAVX512, path.Clean(dir)) {
			// The emulator runs every program that is left in the folder.
			if err := os.Remove(program); err != nil {
				t.Fatal(err)
			}
		}
	}
	if len(withAVX512) > 0 && !slices.Contains(cpu.Supported(), cpu.LevelAVX512) {
		output += run(t, root, ".ci/run-avx512", programs, "-test.short")
	}
	return output
}

var needsAVX512 = regexp.MustCompile("AVX512|IFMA").MatchString

func hasTests(dir string) bool {
	files, _ := filepath.Glob(filepath.Join(root, dir, "*_test.go")) // The pattern is well formed.
	return len(files) > 0
}

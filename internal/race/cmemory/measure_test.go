//go:build !noforeign && linux && !android && (amd64 || arm64)

package cmemory

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/keyrace/keyrace/internal/race/dynlib"
)

func TestKnownFunctions(t *testing.T) {
	if _, err := exec.LookPath("cc"); err != nil {
		t.Skip("there is no C compiler")
	}
	file := filepath.Join(t.TempDir(), "known.so")
	// With relro and now, the slots are in memory that is read-only.
	output, err := exec.Command("cc", "-O2", "-shared", "-fPIC", "-Wl,-z,relro,-z,now", "-DDEEP_FRAME=(1<<20)",
		"-o", file, "../submission/testdata/memory/kem.c").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	library, err := dynlib.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []struct {
		function                         string
		stack, slack, heap, allocs, peak int
	}{
		{"crypto_kem_keypair", 64 << 10, 256, 0, 0, 0},
		{"crypto_kem_enc", 0, 4096, 10_000 + 3000 + 5000 + 640, 4, 10_000 + 5000},
		{"crypto_kem_dec", 1 << 20, 256, 0, 0, 0},
	} {
		function := dynlib.Func(library.Symbol(want.function))
		memory, err := Measure(func() error { function.Call(nil, nil, nil); return nil }, 3)
		if err != nil {
			t.Fatal(err)
		}
		if stack := *memory.StackBytes; stack < want.stack || stack > want.stack+want.slack {
			t.Errorf("%d bytes of stack, want %+v", stack, want)
		}
		if *memory.HeapBytes != float64(want.heap) || *memory.Allocs != float64(want.allocs) || *memory.PeakHeapBytes != want.peak {
			t.Errorf("%v bytes of heap in %v allocations, and a peak of %d; want %+v", *memory.HeapBytes, *memory.Allocs, *memory.PeakHeapBytes, want)
		}

		// A call that is timed must not go through the counters.
		before := heap.allocations
		function.Call(nil, nil, nil)
		if heap.allocations != before {
			t.Errorf("%s is still counted", want.function)
		}
	}
}

package submission

import (
	"runtime"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
)

// The folder's functions use known amounts of memory.
func TestMemoryOfKnownFunctions(t *testing.T) {
	if _, err := Compiler(t.Context()); err != nil {
		t.Skip(err)
	}
	t.Setenv(CacheVariable, t.TempDir())
	b, err := Build(t.Context(), Options{Folders: []string{"testdata/memory"}}, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	impl := b.Programs[0].Implementation(t.Context(), false)
	results, err := bench.Run(t.Context(), []bench.Implementation{impl}, bench.Options{Time: time.Millisecond, Rounds: 1})
	if err != nil || len(results.Results) != 4 || len(results.Failed()) > 0 {
		t.Fatalf("the race gave %+v, %v", results, err)
	}
	const wrapperStack, mallocStack = 512, 1024
	wants := map[string]struct{ stack, slack, heap, allocs, peak int }{
		bench.OpKeygen:   {64 << 10, wrapperStack, 0, 0, 0},
		bench.OpEncaps:   {0, mallocStack, 10_000 + 3000 + 5000 + 640, 4, 10_000 + 5000},
		bench.OpDecaps:   {20 << 20, wrapperStack, 0, 0, 0},
		bench.OpExchange: {20 << 20, wrapperStack, 10_000 + 3000 + 5000 + 640, 4, 10_000 + 5000},
	}
	for _, row := range results.Results {
		want := wants[row.Op]
		if stack := *row.StackBytes; stack < want.stack || stack > want.stack+want.slack {
			t.Errorf("%s has %d bytes of stack, want %d and at most %d more", row.Op, stack, want.stack, want.slack)
		}
		if runtime.GOOS != "linux" {
			continue
		}
		if *row.HeapBytes != float64(want.heap) || *row.Allocs != float64(want.allocs) || *row.PeakHeapBytes != want.peak {
			t.Errorf("%s has %v bytes of heap in %v allocations, and a peak of %d; want %+v", row.Op, *row.HeapBytes, *row.Allocs, *row.PeakHeapBytes, want)
		}
	}
}

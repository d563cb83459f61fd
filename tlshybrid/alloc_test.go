//go:build !race && !asan && !msan

// Under these tools crypto/rand moves its buffer to the heap.

package tlshybrid

import (
	"runtime"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/stack"
)

func TestAServersKeyStaysOnItsStack(t *testing.T) {
	if testing.CoverMode() != "" {
		t.Skip("coverage counters change what is inlined")
	}
	group := X25519MLKEM768()
	share := testenv.Must(GenerateKey(group)).EncapsulationKey().Bytes()
	serve := func() {
		ek, _ := NewEncapsulationKey(group, share)
		ek.Encapsulate()
	}
	stack.Check(t, "a server's step", serve)

	const runs = 20
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range runs {
		serve()
	}
	runtime.ReadMemStats(&after)
	// The outputs take 1.2 kB and a key 4.7. A workspace may be allocated once.
	if size := (after.TotalAlloc - before.TotalAlloc) / runs; size > 4500 {
		t.Errorf("a server's step allocates %d bytes", size)
	}
}

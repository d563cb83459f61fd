package scratch_test

import (
	"crypto"
	stdmlkem "crypto/mlkem"
	"runtime"
	"sync"
	"testing"

	"github.com/keyrace/keyrace/frodokem"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/tlshybrid"
	"github.com/keyrace/keyrace/xwing"
)

// BenchmarkIdleGoroutines reports the memory that 10,000 goroutines hold while they wait,
// after an encapsulation each. Run it with -benchtime 1x.
func BenchmarkIdleGoroutines(b *testing.B) {
	for _, c := range []struct {
		name string
		key  crypto.Decapsulator
	}{
		{"std", testenv.Must(stdmlkem.GenerateKey768())},
		{"mlkem", testenv.Must(mlkem.GenerateKey768())},
		{"xwing", testenv.Must(xwing.GenerateKey())},
		{"tlshybrid", testenv.Must(tlshybrid.GenerateKey(tlshybrid.X25519MLKEM768()))},
		{"frodokem", testenv.Must(frodokem.GenerateKey(frodokem.FrodoKEM640AES()))},
	} {
		b.Run(c.name, func(b *testing.B) {
			ek := c.key.Encapsulator()
			for b.Loop() {
				stacks, heap := held(10_000, func() { ek.Encapsulate() })
				b.ReportMetric(stacks/1e6, "stack-MB")
				b.ReportMetric(heap/1e6, "heap-MB")
			}
		})
	}
}

// held returns the bytes that count goroutines add once they have all run op: their stacks
// then, and the heap after one collection, which does not yet empty a pool.
func held(count int, op func()) (stacks, heap float64) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&before)

	var done, exited sync.WaitGroup
	release := make(chan struct{})
	done.Add(count)
	for range count {
		exited.Go(func() {
			op()
			done.Done()
			<-release
		})
	}
	done.Wait()
	runtime.ReadMemStats(&after)
	stacks = float64(after.StackInuse) - float64(before.StackInuse)
	runtime.GC()
	runtime.ReadMemStats(&after)
	close(release)
	exited.Wait()
	return stacks, float64(after.HeapAlloc) - float64(before.HeapAlloc)
}

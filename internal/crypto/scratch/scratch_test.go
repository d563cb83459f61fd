package scratch_test

import (
	"runtime"
	"sync"
	"testing"
	"unsafe"

	"github.com/keyrace/keyrace/internal/crypto/scratch"
	"github.com/keyrace/keyrace/internal/testenv/stack"
)

type workspace [5000]int

func TestPutWipesEvenAfterAPanic(t *testing.T) {
	var pool scratch.Pool[workspace]
	var kept *workspace
	func() {
		defer func() { _ = recover() }()
		kept = pool.Get()
		defer pool.Put(kept)
		for i := range kept {
			kept[i] = -1
		}
		panic("midway")
	}()
	if *kept != (workspace{}) {
		t.Error("the workspace is not zero")
	}
}

func TestNoWorkspaceIsLentTwice(t *testing.T) {
	var pool scratch.Pool[workspace]
	var group sync.WaitGroup
	for owner := 1; owner <= 8; owner++ {
		group.Go(func() {
			for range 100 {
				w := pool.Get()
				w[0] += owner
				runtime.Gosched()
				if w[0] != owner {
					t.Errorf("goroutine %d finds %d in its workspace", owner, w[0])
				}
				pool.Put(w)
			}
		})
	}
	group.Wait()
}

func TestWorkspacesStartOnACacheLine(t *testing.T) {
	var pool scratch.Pool[[5001]byte]
	for range 10 {
		if address := uintptr(unsafe.Pointer(pool.Get())); address%64 != 0 {
			t.Fatalf("a workspace is at %#x", address)
		}
	}
}

func TestWorkspacesStayOffTheStack(t *testing.T) {
	var pool scratch.Pool[workspace]
	stack.Check(t, "Get and Put", func() { pool.Put(pool.Get()) })
}

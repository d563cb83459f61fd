package singlestep

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

var sink int

//go:noinline
func work(n int) int { return leaf(n) + 1 } // It checks the stack, so it can be preempted.

//go:noinline
func leaf(n int) int { return 3 * n }

// loops has a region for each argument, which is the number of iterations of a loop.
var loops = Register("loops", func(args []string) error {
	for _, arg := range args {
		iterations, err := strconv.Atoi(arg)
		if err != nil {
			return err
		}
		Region(func() {
			for i := range iterations {
				sink += work(i)
			}
		})
	}
	return nil
})

func count(ctx context.Context, t *testing.T, args ...string) ([]int, error) {
	t.Helper()
	counts, err := loops.Count(ctx, cpu.Current(), args...)
	if errors.Is(err, errors.ErrUnsupported) {
		t.Skip(err)
	}
	return counts, err
}

// The long region lasts for several of the scheduler's time slices.
func TestCountsAreExact(t *testing.T) {
	long := 1000
	if testing.Short() {
		long = 20
	}
	counts, err := count(t.Context(), t, "1", "2", strconv.Itoa(long), "1")
	if err != nil || len(counts) != 4 {
		t.Fatalf("got %v, %v", counts, err)
	}
	perIteration := counts[1] - counts[0]
	if perIteration < 5 || counts[2] != counts[0]+(long-1)*perIteration || counts[3] != counts[0] {
		t.Errorf("the counts %v do not grow in step with the iterations", counts)
	}
}

func TestChildFails(t *testing.T) {
	if _, err := count(t.Context(), t, "1", "many"); err == nil || !strings.Contains(err.Error(), `"many"`) {
		t.Errorf("got %v", err)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := count(ctx, t, "2000000000"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

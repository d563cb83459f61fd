package child

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/keyrace/keyrace/bench"
)

// A proxy is what every timer of a child's code has.
type proxy struct {
	*Remote
	ops          []string
	messageBytes int
	// costs has each op's latest time, from which a long batch's limit follows.
	costs map[string]time.Duration
}

func newProxy(remote *Remote, ops []string, messageBytes int) proxy {
	return proxy{remote, ops, messageBytes, map[string]time.Duration{}}
}

func (p *proxy) Ops() []string { return slices.Clone(p.ops) }

// faultInChecks returns the fault of a timer that has yet to time anything. A later
// one arose on another length of message, and must cost only that length's rows.
func (p *proxy) faultInChecks() error {
	if len(p.costs) > 0 {
		return nil
	}
	return p.Fault
}

// leeway returns how much longer than one call a batch of n calls may take, given the
// expected cost of each. An op may be three steps, and so may the making of an input.
func (p *proxy) leeway(n int, cost time.Duration) time.Duration {
	const slack, steps = 4, 3
	return slack * (time.Duration(n-1)*cost + steps*p.slowest)
}

// request returns the words of a request about n calls of op.
func (p *proxy) request(verb, op string, n int) []string {
	return []string{verb, p.Scheme, op, strconv.Itoa(n), strconv.Itoa(p.messageBytes)}
}

func (p *proxy) Memory(ctx context.Context, op string, n int) (bench.Memory, error) {
	const passes = 3
	fields, err := p.Process.CallForFields(ctx, p.leeway(passes*n, p.costs[op]), p.request("memory", op, n)...)
	if errors.Is(err, ErrUnknown) {
		return bench.Memory{}, nil
	}
	if err != nil {
		return bench.Memory{}, err
	}
	return parseMemory(fields, n)
}

// parseMemory reads the reply to a request for the memory of n calls.
func parseMemory(fields Fields, n int) (memory bench.Memory, err error) {
	numbers, err := fields.Numbers("heap", "allocs", "peak", "stack")
	perCall := func(name string) *float64 {
		total, present := numbers[name]
		if !present {
			return nil
		}
		return new(float64(total) / float64(n))
	}
	most := func(name string) *int {
		size, present := numbers[name]
		if !present {
			return nil
		}
		return new(int(min(size, math.MaxInt)))
	}
	return bench.Memory{HeapBytes: perCall("heap"), Allocs: perCall("allocs"), PeakHeapBytes: most("peak"), StackBytes: most("stack")}, err
}

// memoryFields is the inverse of parseMemory.
func memoryFields(memory bench.Memory, n int) (words []string) {
	addTotal := func(name string, perCall *float64) {
		if perCall != nil {
			words = append(words, name+"="+strconv.FormatFloat(*perCall*float64(n), 'f', 0, 64))
		}
	}
	addSize := func(name string, size *int) {
		if size != nil {
			words = append(words, name+"="+strconv.Itoa(*size))
		}
	}
	addTotal("heap", memory.HeapBytes)
	addTotal("allocs", memory.Allocs)
	addSize("peak", memory.PeakHeapBytes)
	addSize("stack", memory.StackBytes)
	return words
}

package child

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// A description is an implementation without its code.
type description struct {
	Scheme                                      bench.Scheme
	Name, Version, Build, Variant, ISA, Dialect string
	MessageBytes                                int
	Race, Ops                                   []string
	Roles                                       []bench.Kind
}

// Implementations returns proxies for those that the child serves with [Serve].
// They work until ctx ends.
func (p *Process) Implementations(ctx context.Context) ([]bench.Implementation, error) {
	reply, err := p.CallForBytes(ctx, 0, 1, "list")
	if err != nil {
		return nil, err
	}
	var descriptions []description
	if err := json.Unmarshal(reply[0], &descriptions); err != nil {
		return nil, fmt.Errorf("reading the child's list: %w", err)
	}
	impls := make([]bench.Implementation, len(descriptions))
	for i, d := range descriptions {
		remote := &Remote{Process: p, Scheme: strconv.Itoa(i)}
		impls[i] = bench.Implementation{
			Scheme: d.Scheme, Name: d.Name, Version: d.Version, Build: d.Build, Variant: d.Variant,
			ISA: d.ISA, Dialect: d.Dialect, MessageBytes: d.MessageBytes, Race: d.Race,
			Timer: &servedTimer{newProxy(remote, d.Ops, cmp.Or(d.MessageBytes, bench.DefaultMessageBytes))},
		}
		for _, kind := range d.Roles {
			AddRole(&impls[i], kind, func() *Party {
				party := remote.NewParty(ctx)
				party.scheme += "/" + string(kind)
				return party
			})
		}
	}
	return impls, nil
}

// A servedTimer is the proxy of a timer that [Serve] has.
type servedTimer struct{ proxy }

func (t *servedTimer) WithMessageBytes(n int) bench.Timer {
	return &servedTimer{newProxy(t.Remote, t.ops, n)}
}

func (t *servedTimer) Time(ctx context.Context, op string, n, threads int) (time.Duration, error) {
	batch, err := t.TimeBatch(ctx, op, n, threads)
	return batch.Time, err
}

func (t *servedTimer) TimeBatch(ctx context.Context, op string, n, threads int) (batch stopwatch.Batch, err error) {
	if err := t.faultInChecks(); err != nil {
		return batch, err
	}
	// Before the batch, each thread may have to make its inputs.
	extra := t.leeway(n, t.costs[op]) + time.Duration(threads-1)*t.leeway(1, 0)
	reply, err := t.Process.CallForBytes(ctx, extra, 1, append(t.request("batch", op, n), strconv.Itoa(threads))...)
	if err != nil {
		return batch, err
	}
	err = json.Unmarshal(reply[0], &batch)
	if err != nil || min(batch.Time, batch.Wall, batch.Idle, batch.Overhead) < 0 {
		return stopwatch.Batch{}, errors.New("the child's account of a batch is garbled")
	}
	t.costs[op] = batch.Wall / time.Duration(n)
	return batch, nil
}

func (t *servedTimer) Close() error {
	return t.Process.tell("release", t.Scheme, strconv.Itoa(t.messageBytes))
}

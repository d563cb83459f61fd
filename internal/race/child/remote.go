package child

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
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

// Implementations returns proxies for those that the child serves. They work
// until ctx ends.
func (p *Process) Implementations(ctx context.Context) ([]bench.Implementation, error) {
	reply, err := p.call(ctx, 0, 1, words("list"))
	if err != nil {
		return nil, err
	}
	var descriptions []description
	if err := json.Unmarshal(reply[0], &descriptions); err != nil {
		return nil, fmt.Errorf("reading the child's list: %w", err)
	}
	impls := make([]bench.Implementation, len(descriptions))
	for i, d := range descriptions {
		timer := &remoteTimer{process: p, impl: strconv.Itoa(i), ops: d.Ops, costs: map[string]time.Duration{}}
		impls[i] = bench.Implementation{
			Scheme: d.Scheme, Name: d.Name, Version: d.Version, Build: d.Build, Variant: d.Variant,
			ISA: d.ISA, Dialect: d.Dialect, MessageBytes: d.MessageBytes, Race: d.Race, Timer: timer,
		}
		if slices.Contains(d.Roles, bench.KindKEM) {
			impls[i].KEM = func() bench.KEM { return timer.party(ctx, bench.KindKEM) }
		}
		if slices.Contains(d.Roles, bench.KindEncryption) {
			impls[i].Encrypter = func() bench.Encrypter { return timer.party(ctx, bench.KindEncryption) }
		}
		if slices.Contains(d.Roles, bench.KindSignature) {
			impls[i].Signer = func() bench.Signer { return timer.party(ctx, bench.KindSignature) }
		}
	}
	return impls, nil
}

type remoteTimer struct {
	process *Process
	impl    string
	ops     []string
	// costs has each op's latest time, from which a long batch's limit follows.
	costs map[string]time.Duration
	// slowest is the longest call of any party.
	slowest time.Duration
	// fault is what ended the child during a party's call. The keys went with it,
	// so it is the answer to every later call.
	fault error
}

// Leeway returns how much longer than one call a batch of n calls may take,
// given the expected cost of each.
func Leeway(n int, cost time.Duration) time.Duration { return 4 * time.Duration(n-1) * cost }

func (t *remoteTimer) Ops() []string { return t.ops }

func (t *remoteTimer) Time(ctx context.Context, op string, n, threads int) (time.Duration, error) {
	batch, err := t.TimeBatch(ctx, op, n, threads)
	return batch.Time, err
}

func (t *remoteTimer) TimeBatch(ctx context.Context, op string, n, threads int) (batch stopwatch.Batch, err error) {
	if t.fault != nil {
		return batch, t.fault
	}
	// Before the batch, each thread may have to make its inputs: three calls at least.
	extra := Leeway(n, t.costs[op]) + Leeway(3*threads, t.slowest)
	reply, err := t.process.call(ctx, extra, 1, words("time", t.impl, op, strconv.Itoa(n), strconv.Itoa(threads)))
	if err != nil {
		return batch, err
	}
	err = json.Unmarshal(reply[0], &batch)
	if err != nil || min(batch.Time, batch.Wall, batch.Idle, batch.Overhead) < 0 {
		return stopwatch.Batch{}, errGarbled
	}
	t.costs[op] = batch.Wall / time.Duration(n)
	return batch, nil
}

func (t *remoteTimer) Memory(ctx context.Context, op string, n int) (memory bench.Memory, err error) {
	reply, err := t.process.call(ctx, 0, 1, words("memory", t.impl, op, strconv.Itoa(n)))
	if err != nil {
		return memory, err
	}
	err = json.Unmarshal(reply[0], &memory)
	return memory, err
}

func (t *remoteTimer) Close() error { return t.process.free("release", t.impl) }

// free has the child release a timer or close a party, unless the child is gone anyway.
func (p *Process) free(verb, what string) error {
	if p.cmd == nil {
		return nil
	}
	_, err := p.call(context.Background(), 0, 0, words(verb, what))
	return err
}

// A remoteParty is the proxy of a party of any kind.
type remoteParty struct {
	*remoteTimer
	ctx      context.Context
	id, kind string
}

func (t *remoteTimer) party(ctx context.Context, kind bench.Kind) *remoteParty {
	t.process.parties++
	return &remoteParty{t, ctx, strconv.Itoa(t.process.parties), string(kind)}
}

// call returns the given number of results even on failure, when they are nil.
func (p *remoteParty) call(verb string, results int, arguments ...[]byte) (message, error) {
	if p.fault != nil {
		return make(message, results), p.fault
	}
	start := time.Now()
	reply, err := p.process.call(p.ctx, 0, results, append(words(verb, p.id, p.impl, p.kind), arguments...))
	p.slowest = max(p.slowest, time.Since(start))
	if _, ended := errors.AsType[*Fault](err); ended {
		p.fault = fmt.Errorf("earlier, in %s: %w", verb, err)
	}
	if err != nil {
		return make(message, results), err
	}
	return reply, nil
}

// callForBytes makes a call that has one result.
func (p *remoteParty) callForBytes(verb string, arguments ...[]byte) ([]byte, error) {
	reply, err := p.call(verb, 1, arguments...)
	return reply[0], err
}

func (p *remoteParty) GenerateKey() ([]byte, error) { return p.callForBytes(bench.OpKeygen) }

func (p *remoteParty) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	reply, err := p.call(bench.OpEncaps, 2, public)
	return reply[0], reply[1], err
}

func (p *remoteParty) Decapsulate(ciphertext []byte) ([]byte, error) {
	return p.callForBytes(bench.OpDecaps, ciphertext)
}

func (p *remoteParty) Encrypt(public, message []byte) ([]byte, error) {
	return p.callForBytes(bench.OpEncrypt, public, message)
}

func (p *remoteParty) Decrypt(ciphertext []byte) ([]byte, error) {
	return p.callForBytes(bench.OpDecrypt, ciphertext)
}

func (p *remoteParty) Sign(message []byte) ([]byte, error) {
	return p.callForBytes(bench.OpSign, message)
}

func (p *remoteParty) Verify(public, message, signature []byte) error {
	_, err := p.call(bench.OpVerify, 0, public, message, signature)
	return err
}

func (p *remoteParty) Close() error { return p.process.free("close", p.id) }

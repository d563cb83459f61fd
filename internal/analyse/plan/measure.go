package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/measure/handshake"
	"github.com/keyrace/keyrace/internal/measure/tlsload"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

const goImpl = "go"

const (
	// The timed handshakes send a sample chain of this length.
	timedCertificates = 2
	// Beside their key shares they have about so many bytes.
	timedBytes = 1400
	// One of them also sends so many bytes that nobody checks, to show what a byte costs.
	paddingBytes = 48 << 10
)

// Sides holds nanoseconds of CPU time for each side.
type Sides struct {
	Server float64 `json:"server_cpu_ns"`
	Client float64 `json:"client_cpu_ns"`
}

// Times is all that a plan has measured on this machine.
type Times struct {
	// Handshakes has a real handshake for each group that this Go has, with a chain of two ecdsa-p256 certificates.
	Handshakes map[string]Sides `json:"handshakes"`
	// PerByte is what a byte more of that handshake costs.
	PerByte Sides `json:"per_byte"`
	// Ops has the nanoseconds of single ops, by "scheme/impl/op".
	Ops map[string]float64 `json:"ops_ns"`
}

func opKey(scheme, impl, op string) string { return scheme + "/" + impl + "/" + op }

// A Lab is what a plan measures with.
type Lab struct {
	// Code is the implementations at hand.
	Code []bench.Implementation
	// Server is a command that runs [tlsload.Serve].
	Server  *exec.Cmd
	Options bench.Options
	// Deadline is when the timing should end, unless the options give each op a time.
	Deadline time.Time
}

// A MeasureError is a fault of the code that was timed, and not of the plan's input.
type MeasureError struct{ error }

// measure times the handshakes and the ops in one race, so that drift hits all alike.
func (lab Lab) measure(ctx context.Context, d *draft, keys map[string]*triedKey) (Times, *bench.Results, error) {
	times := Times{Handshakes: map[string]Sides{}, Ops: map[string]float64{}}
	exchanges, noExchange := codeBase(lab.Code).exchanges(d.groups)
	signers, noSigner := codeBase(lab.Code).signers(signatureSchemes(append([]credentials{d.today}, d.options...)))
	for i, impl := range signers {
		if key := keys[impl.Scheme.Name]; key != nil && key.signTime > slowSignature && Family(impl.Scheme.Name) == "slh-dsa" {
			times.Ops[opKey(impl.Scheme.Name, impl.Name, bench.OpSign)] = float64(key.signTime)
			signers[i] = verifierOf(impl, key)
		}
	}
	impls := slices.Concat(exchanges, signers)
	if err := cmp.Or(noExchange, noSigner); err != nil {
		return Times{}, nil, err
	}
	server, err := tlsload.Start(lab.Server)
	if err != nil {
		return Times{}, nil, MeasureError{err}
	}
	defer server.Close()
	loads, padded, err := newLoads(server, d.groups)
	if err != nil {
		return Times{}, nil, MeasureError{cmp.Or(ctx.Err(), err)}
	}
	impls = append(impls, loadContestant(ClassicalGroup, "padded", padded))
	for group, load := range loads {
		impls = append(impls, loadContestant(group, "tls", load))
	}
	results, err := lab.race(ctx, impls)
	if err != nil {
		return Times{}, nil, err
	}
	if failed := results.Failed(); len(failed) > 0 {
		return Times{}, nil, MeasureError{fmt.Errorf("%s: %s", failed[0].ID, failed[0].Error)}
	}
	times.collect(results, loads, padded)
	return times, results, nil
}

// race stops at the deadline even if that leaves rounds undone, as on a busy machine,
// but never before every row has had its first.
func (lab Lab) race(ctx context.Context, impls []bench.Implementation) (*bench.Results, error) {
	options := lab.Options
	if options.Time > 0 {
		return bench.Run(ctx, impls, options)
	}
	racing, stop := context.WithCancel(ctx)
	defer stop()
	options.Total = max(time.Until(lab.Deadline), time.Second)
	options.Progress = func(done float64, row *bench.Result) {
		if lab.Options.Progress != nil {
			lab.Options.Progress(done, row)
		}
		if row != nil && len(row.Samples) > 1 && time.Now().After(lab.Deadline) {
			stop()
		}
	}
	results, err := bench.Run(racing, impls, options)
	if errors.Is(err, context.Canceled) {
		return results, ctx.Err()
	}
	return results, err
}

// An SLH-DSA signature that takes over slowSignature is timed only once. Its cost
// hardly varies, and the race's dozen calls would take seconds.
const slowSignature = 20 * time.Millisecond

// verifierOf returns a contestant that only verifies the key's one signature.
func verifierOf(impl bench.Implementation, key *triedKey) bench.Implementation {
	verify := func() error { return key.Verify(trialMessage, key.signature) }
	impl.Signer = nil
	impl.Ops = []bench.Op{{Name: bench.OpVerify, Prepare: func() (func() error, error) { return verify, verify() }}}
	return impl
}

func newLoads(server *tlsload.Server, groups []handshake.Group) (loads map[string]*tlsload.Load, padded *tlsload.Load, err error) {
	sent, root, err := chain.Sample(sampleScheme, timedCertificates)
	if err != nil {
		return nil, nil, err
	}
	loads = map[string]*tlsload.Load{}
	for _, g := range where(groups, handshake.Group.InThisGo) {
		loads[g.Scheme], err = server.Load(g.ID, sent, root)
		if err != nil {
			return nil, nil, err
		}
	}
	padding, err := chain.Padding(paddingBytes)
	if err != nil {
		return nil, nil, err
	}
	sent.Certificate = append(sent.Certificate, padding)
	padded, err = server.Load(groups[0].ID, sent, root)
	return loads, padded, err
}

func loadContestant(group, variant string, load *tlsload.Load) bench.Implementation {
	entry, _ := catalog.Find(group)
	return bench.Implementation{Scheme: entry.Scheme, Name: goImpl, Version: runtime.Version(), Variant: variant, Timer: load}
}

func (t *Times) collect(results *bench.Results, loads map[string]*tlsload.Load, padded *tlsload.Load) {
	for _, row := range results.Results {
		if row.Op != tlsload.Op {
			t.Ops[opKey(row.Scheme, row.Impl, row.Op)] = row.Time().Value
		}
	}
	for group, load := range loads {
		server, client := load.CPU()
		t.Handshakes[group] = Sides{server, client}
	}
	server, client := padded.CPU()
	plain := t.Handshakes[ClassicalGroup]
	t.PerByte = Sides{max(server-plain.Server, 0) / paddingBytes, max(client-plain.Client, 0) / paddingBytes}
}

// exchanges returns Go's code and keyrace's for the parts of the groups that keyrace go replaces.
func (c codeBase) exchanges(groups []handshake.Group) (impls []bench.Implementation, err error) {
	var exchanges []string
	for _, g := range groups {
		exchanges = append(exchanges, swappedParts[g.Scheme]...)
	}
	slices.Sort(exchanges)
	for _, scheme := range slices.Compact(exchanges) {
		for _, name := range []string{goImpl, catalog.Ours} {
			impl, ok := c.find(scheme, name)
			if !ok {
				return nil, fmt.Errorf("%s has no code for %s", name, scheme)
			}
			impl.Race = exchangeOps
			impls = append(impls, impl)
		}
	}
	return impls, nil
}

// signers returns the code that signs with each scheme, and keyrace's too where keyrace go replaces it.
func (c codeBase) signers(schemes []string) (impls []bench.Implementation, err error) {
	for _, scheme := range schemes {
		impl, err := c.signer(scheme)
		if err != nil {
			return nil, err
		}
		signers := []bench.Implementation{impl}
		if own, ok := c.find(scheme, catalog.Ours); ok && impl.Name == goImpl && Family(scheme) == "ml-dsa" {
			signers = append(signers, own)
		}
		for _, signer := range signers {
			signer.Race = []string{bench.OpSign, bench.OpVerify}
			impls = append(impls, signer)
		}
	}
	return impls, nil
}

var exchangeOps = []string{bench.OpKeygen, bench.OpEncaps, bench.OpDecaps}

// signatureSchemes lists each scheme that signs something, with that of the timed handshakes.
func signatureSchemes(all []credentials) []string {
	schemes := []string{sampleScheme}
	for _, c := range all {
		schemes = append(schemes, c.signature())
		for _, certificate := range slices.Concat(c.server.Path(), c.client) {
			schemes = append(schemes, certificate.SignedWith)
		}
	}
	slices.Sort(schemes)
	return slices.Compact(schemes)
}

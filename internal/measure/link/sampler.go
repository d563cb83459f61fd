package link

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"
)

// A Sampler draws the losses of many dialogues on one link. Its draws are fixed, so
// two dialogues meet the same losses as far as their packets are the same.
//
// The slowest dialogues are those that lose their first packets, and a small random sample
// has too many or too few of them to give a p99. So the sampler tries many seeds
// on the shortest dialogue, and a sample takes its seeds evenly from the best to the worst.
type Sampler struct{ trials []trial }

type trial struct {
	seed uint64
	took time.Duration
}

// NewSampler returns a sampler for dialogues on a link.
func NewSampler(l Link, transport Transport) Sampler {
	const seeds = 50_000
	if l.Loss == 0 {
		return Sampler{}
	}
	shortest := Dialogue{Link: l, Transport: transport, Flights: []Flight{{Bytes: 1}, {Bytes: 1}, {}}}
	random, trials := rand.NewPCG(1, 1), make([]trial, seeds)
	var s simulation
	for i := range trials {
		seed := random.Uint64()
		trials[i] = trial{seed, s.run(shortest, seed)}
	}
	slices.SortFunc(trials, func(a, b trial) int { return cmp.Or(cmp.Compare(a.took, b.took), cmp.Compare(a.seed, b.seed)) })
	return Sampler{trials}
}

// Times returns how long n dialogues take, in no order.
func (sampler Sampler) Times(d Dialogue, n int) []time.Duration {
	if d.Link.Loss == 0 {
		return slices.Repeat([]time.Duration{d.Lossless()}, n)
	}
	times := make([]time.Duration, n)
	step := float64(len(sampler.trials)) / float64(n)
	var s simulation
	for i := range times {
		times[i] = s.run(d, sampler.trials[int((float64(i)+0.5)*step)].seed)
	}
	return times
}

package bench

import (
	"slices"
	"time"

	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// Inputs rotate over poolSize key pairs. Where making them is slow, the pool
// stops growing after poolTime, or at a single pair if that took slowKeyTime.
const (
	poolSize    = 16
	poolTime    = 40 * time.Millisecond
	slowKeyTime = time.Second
)

// A worker holds one thread's parties and inputs for one implementation.
type worker struct {
	impl    *Implementation
	system  stopwatch.System
	ops     []Op
	ready   map[string]func() error
	pools   map[Kind][]*transcript
	parties []keyHolder
}

func newWorker(impl *Implementation, system stopwatch.System) *worker {
	w := &worker{impl: impl, system: system, ready: map[string]func() error{}, pools: map[Kind][]*transcript{}}
	for i, r := range impl.roles() {
		if i == 0 {
			w.add(OpKeygen, func() (func() error, error) { return keygen(w.party(r)), nil })
		}
		for _, s := range r.steps(w.party(r)) {
			w.add(s.name, func() (func() error, error) { return w.bind(r, s) })
		}
		if r.kind == KindKEM {
			w.add(OpExchange, func() (func() error, error) { return exchange(w.party(r).(KEM), w.party(r).(KEM)), nil })
		}
	}
	for _, op := range impl.Ops {
		w.add(op.Name, op.Prepare)
	}
	return w
}

func (w *worker) find(name string) int {
	return slices.IndexFunc(w.ops, func(op Op) bool { return op.Name == name })
}

func (w *worker) add(name string, prepare func() (func() error, error)) {
	if i := w.find(name); i >= 0 {
		w.ops[i].Prepare = prepare
	} else {
		w.ops = append(w.ops, Op{name, prepare})
	}
}

func (w *worker) party(r role) keyHolder {
	party := r.newParty()
	w.parties = append(w.parties, party)
	return party
}

// prepare returns the function that runs the named op once.
func (w *worker) prepare(name string) (func() error, error) {
	if w.ready[name] == nil {
		i := w.find(name)
		if i < 0 {
			return nil, during(name, errNoSuchOp)
		}
		run, err := w.ops[i].Prepare()
		if err != nil {
			return nil, err
		}
		w.ready[name] = run
	}
	return w.ready[name], nil
}

// bind returns a step that rotates over the role's pool.
func (w *worker) bind(r role, s step) (func() error, error) {
	if err := w.fill(r); err != nil {
		return nil, err
	}
	var runs []func() error
	for _, t := range w.pools[r.kind] {
		run, err := s.bind(t)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return rotate(runs), nil
}

// fill makes the role's pool of checked transcripts, if there is none yet.
func (w *worker) fill(r role) error {
	if w.pools[r.kind] != nil {
		return nil
	}
	var pool []*transcript
	for start, limit := w.system.Wall(), slowKeyTime; len(pool) < poolSize; limit = poolTime {
		pair, err := generate(w.party(r))
		if err != nil {
			return err
		}
		t := &transcript{keyPair: pair, stranger: w.party(r), plain: w.impl.message(len(pool))}
		if err := r.meet(t); err != nil {
			return err
		}
		pool = append(pool, t)
		if w.system.Wall()-start >= limit {
			break
		}
	}
	w.pools[r.kind] = pool
	return nil
}

func (w *worker) close() {
	for _, party := range w.parties {
		closeParty(party)
	}
}

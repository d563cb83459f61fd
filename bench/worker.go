package bench

import (
	"slices"

	"github.com/keyrace/keyrace/internal/base/rotation"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// A worker holds one thread's parties and inputs for one implementation.
type worker struct {
	impl    *Implementation
	system  stopwatch.System
	ops     []Op
	ready   map[string]func() error
	pools   map[Kind][]*session
	parties []keyHolder
}

func newWorker(impl *Implementation, system stopwatch.System) *worker {
	w := &worker{impl: impl, system: system, ready: map[string]func() error{}, pools: map[Kind][]*session{}}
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
		if r.kind == KindSignature {
			w.add(OpKeygenSign, func() (func() error, error) { return keygenSign(w.party(r).(Signer), impl.message(0)), nil })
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

// add adds an op, or replaces the one that has its name.
func (w *worker) add(name string, prepare func() (func() error, error)) {
	if i := w.find(name); i >= 0 {
		w.ops[i].Prepare = prepare
	} else {
		w.ops = append(w.ops, Op{name, prepare})
	}
}

// party returns a new party, which is closed with the worker.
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
	pool := w.pools[r.kind]
	return rotation.Over(len(pool), func(number int) (func() error, error) { return s.bind(pool[number]) })
}

// fill makes the role's pool of checked sessions, if there is none yet.
func (w *worker) fill(r role) error {
	if w.pools[r.kind] != nil {
		return nil
	}
	var pool []*session
	err := rotation.Fill(w.system.Wall, func(number int) error {
		pair, err := generate(w.party(r))
		if err != nil {
			return err
		}
		s := &session{keyPair: pair, counterpart: w.party(r), plain: w.impl.message(number)}
		pool = append(pool, s)
		return r.roundTrip(s)
	})
	if err != nil {
		return err
	}
	w.pools[r.kind] = pool
	return nil
}

func (w *worker) close() {
	for _, party := range w.parties {
		closeParty(party)
	}
}

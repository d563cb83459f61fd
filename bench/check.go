package bench

import (
	"context"
	"fmt"
	"slices"
)

// A contestant is an implementation in a race.
type contestant struct {
	*Implementation
	timer Timer
	// fault is why it failed the checks, if it did.
	fault error
	// checkedWith names those that it has agreed with, both ways.
	checkedWith []string
}

func (c *contestant) label() string { return c.row("", 1).Label() }

// An examinee is a contestant in one role, with a key pair that passed its own check.
type examinee struct {
	*contestant
	role        role
	pair        keyPair
	counterpart keyHolder
	// quarrels holds a fault for each examinee with which this one disagrees.
	quarrels map[*examinee]error
}

// check gives a fault to each contestant that disagrees with itself or with the
// others. All must have one scheme and dialect.
func check(ctx context.Context, contestants []*contestant) {
	byKind := map[Kind][]*examinee{}
	for _, c := range contestants {
		for _, r := range c.roles() {
			if ctx.Err() != nil || c.fault != nil {
				break
			}
			e := &examinee{contestant: c, role: r, quarrels: map[*examinee]error{}}
			defer e.close()
			if c.fault = e.checkAlone(); c.fault == nil {
				byKind[r.kind] = append(byKind[r.kind], e)
			}
		}
	}
	for _, examinees := range byKind {
		crossCheck(ctx, examinees)
	}
}

func (e *examinee) checkAlone() (err error) {
	defer catch(&err)
	e.counterpart = e.role.newParty()
	if e.pair, err = generate(e.role.newParty()); err != nil {
		return err
	}
	return e.meet(e)
}

// meet runs the scheme between e's key pair and the other's counterpart.
func (e *examinee) meet(other *examinee) (err error) {
	defer catch(&err)
	return e.role.roundTrip(&session{keyPair: e.pair, counterpart: other.counterpart, plain: e.message(0)})
}

func (e *examinee) close() {
	closeParty(e.pair.holder)
	closeParty(e.counterpart)
}

func crossCheck(ctx context.Context, examinees []*examinee) {
	for i, a := range examinees {
		for _, b := range examinees[:i] {
			if ctx.Err() != nil {
				return
			}
			if a.fault != nil || b.fault != nil {
				continue
			}
			err := a.meet(b)
			if err == nil {
				err = b.meet(a)
			}
			if err != nil && (a.brokeDown(b) || b.brokeDown(a)) {
				continue
			}
			a.record(b, err)
			b.record(a, err)
		}
	}
	blame(examinees)
}

// brokeDown faults an examinee that no longer agrees even with itself, as after a
// crash. The other, whom it last met, is not to blame for that.
func (e *examinee) brokeDown(other *examinee) bool {
	if err := e.meet(e); err != nil {
		e.fault = fmt.Errorf("broke down on meeting %s: %w", other.label(), err)
	}
	return e.fault != nil
}

func (e *examinee) record(other *examinee, err error) {
	name := other.label()
	if err != nil {
		e.quarrels[other] = fmt.Errorf("does not interoperate with %s: %w", name, err)
	} else if !slices.Contains(e.checkedWith, name) {
		e.checkedWith = append(e.checkedWith, name)
	}
}

// blame faults those with the most quarrels, again and again until the rest
// agree. One wrong implementation among several thus fails alone. Where two
// disagree and no third decides, both fail.
func blame(examinees []*examinee) {
	for {
		most := 0
		for _, e := range examinees {
			most = max(most, len(e.quarrels))
		}
		if most == 0 {
			return
		}
		worst := slices.DeleteFunc(slices.Clone(examinees), func(e *examinee) bool { return len(e.quarrels) < most })
		for _, e := range worst {
			first := slices.IndexFunc(examinees, func(other *examinee) bool { return e.quarrels[other] != nil })
			e.fault = e.quarrels[examinees[first]]
		}
		for _, e := range worst {
			clear(e.quarrels)
			for _, other := range examinees {
				delete(other.quarrels, e)
			}
		}
	}
}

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
	// ops are those to time.
	ops []string
	// resized is set if it works on another length of message than its implementation's own.
	resized bool
	// fault is why it failed the checks, if it did.
	fault error
	// checkedWith names those that it has agreed with, both ways.
	checkedWith []string
}

func (c *contestant) label() string { return c.row("", 1).Label() }

// A participant is a contestant in one role, with a key pair that passed its own check.
type participant struct {
	*contestant
	role        role
	pair        keyPair
	counterpart keyHolder
	// disagreements holds a fault for each participant with which this one disagrees.
	disagreements map[*participant]error
}

// check gives a fault to each contestant that disagrees with itself or with the
// others. All must have one scheme and dialect.
func check(ctx context.Context, contestants []*contestant) {
	byKind := map[Kind][]*participant{}
	for _, c := range contestants {
		for _, r := range c.roles() {
			if ctx.Err() != nil || c.fault != nil {
				break
			}
			p := &participant{contestant: c, role: r, disagreements: map[*participant]error{}}
			defer p.close()
			c.fault = p.checkAlone()
			if c.fault == nil {
				byKind[r.kind] = append(byKind[r.kind], p)
			}
		}
	}
	for _, participants := range byKind {
		crossCheck(ctx, participants)
	}
}

func (p *participant) checkAlone() (err error) {
	defer catch(&err)
	p.counterpart = p.role.newParty()
	p.pair, err = generate(p.role.newParty())
	if err != nil {
		return err
	}
	return p.meet(p)
}

// meet runs the scheme between p's key pair and the other's counterpart.
func (p *participant) meet(other *participant) (err error) {
	defer catch(&err)
	return p.role.roundTrip(&session{keyPair: p.pair, counterpart: other.counterpart, plain: p.message(0)})
}

func (p *participant) close() {
	closeParty(p.pair.holder)
	closeParty(p.counterpart)
}

func crossCheck(ctx context.Context, participants []*participant) {
	for i, a := range participants {
		for _, b := range participants[:i] {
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
			if err != nil && (a.stoppedWorking(b) || b.stoppedWorking(a)) {
				continue
			}
			a.record(b, err)
			b.record(a, err)
		}
	}
	blame(participants)
}

// stoppedWorking faults a participant that no longer agrees even with itself, as after a
// crash. The other, whom it last met, is not to blame for that.
func (p *participant) stoppedWorking(other *participant) bool {
	if err := p.meet(p); err != nil {
		p.fault = fmt.Errorf("broke down on meeting %s: %w", other.label(), err)
	}
	return p.fault != nil
}

func (p *participant) record(other *participant, err error) {
	name := other.label()
	if err != nil {
		p.disagreements[other] = fmt.Errorf("does not interoperate with %s: %w", name, err)
	} else if !slices.Contains(p.checkedWith, name) {
		p.checkedWith = append(p.checkedWith, name)
	}
}

// blame faults those with the most disagreements, again and again until the rest
// agree. One wrong implementation among several thus fails alone. Where two
// disagree and no third decides, both fail.
func blame(participants []*participant) {
	for {
		most := 0
		for _, p := range participants {
			most = max(most, len(p.disagreements))
		}
		if most == 0 {
			return
		}
		worst := slices.DeleteFunc(slices.Clone(participants), func(p *participant) bool { return len(p.disagreements) < most })
		for _, p := range worst {
			first := slices.IndexFunc(participants, func(other *participant) bool { return p.disagreements[other] != nil })
			p.fault = p.disagreements[participants[first]]
		}
		for _, p := range worst {
			clear(p.disagreements)
			for _, other := range participants {
				delete(other.disagreements, p)
			}
		}
	}
}

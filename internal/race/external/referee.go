package external

import (
	"context"
	"errors"
	"time"

	"github.com/keyrace/keyrace/bench"
)

// Referee runs a race's checks between a program's implementation and a reference that
// is known to be right, and returns the program's fault. A race would blame both of two that disagree.
// With no reference, the program is checked against itself.
func Referee(ctx context.Context, impl bench.Implementation, reference ...bench.Implementation) error {
	entrants := append([]bench.Implementation{impl}, reference...)
	for i := range entrants {
		entrants[i].Timer, entrants[i].Race, entrants[i].MessageBytes = failingTimer{[]string{"check"}, errPassed}, nil, 0
	}
	results, err := bench.Run(ctx, entrants, bench.Options{Time: time.Nanosecond, Rounds: 1})
	if err != nil {
		return err
	}
	if verdict := results.Results[0].Error; verdict != errPassed.Error() {
		return errors.New(verdict)
	}
	return nil
}

// errPassed ends a race at its first timing, which comes after the checks.
var errPassed = errors.New("passed")

// Failing returns impl with nothing to check, and with a timer that gives each row err.
func Failing(impl bench.Implementation, err error) bench.Implementation {
	impl.KEM, impl.Encrypter, impl.Signer = nil, nil, nil
	impl.Timer = failingTimer{impl.Timer.Ops(), err}
	return impl
}

type failingTimer struct {
	ops []string
	err error
}

func (t failingTimer) Ops() []string                    { return t.ops }
func (t failingTimer) Close() error                     { return nil }
func (t failingTimer) WithMessageBytes(int) bench.Timer { return t }

func (t failingTimer) Time(context.Context, string, int, int) (time.Duration, error) { return 0, t.err }

func (t failingTimer) Memory(context.Context, string, int) (bench.Memory, error) {
	return bench.Memory{}, t.err
}

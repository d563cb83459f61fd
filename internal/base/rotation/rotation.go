// Package rotation makes a timed op take its inputs in turn from a pool, so that
// the figure does not depend on one key that happens to be cheap.
package rotation

import "time"

// A pool has maxInputs inputs. Where making them is slow, it stops growing after
// fillTime, but has at least two unless the first took slowInputTime.
// The submissions' driver.c has room for maxInputs.
const (
	maxInputs     = 16
	fillTime      = 40 * time.Millisecond
	slowInputTime = time.Second
)

// Fill calls add with 0, 1, 2 and so on, until the pool is full or has taken too
// long to make. Each call must add one input. now reads a wall clock.
func Fill(now func() time.Duration, add func(number int) error) error {
	start := now()
	limit := slowInputTime
	for number := range maxInputs {
		if err := add(number); err != nil {
			return err
		}
		if now()-start >= limit {
			break
		}
		limit = fillTime
	}
	return nil
}

// Over returns a function whose calls go through a pool of so many inputs, round
// and round. prepare returns the function that runs the op on one input.
func Over(inputs int, prepare func(number int) (run func() error, err error)) (func() error, error) {
	runs := make([]func() error, inputs)
	for number := range runs {
		run, err := prepare(number)
		if err != nil {
			return nil, err
		}
		runs[number] = run
	}
	next := 0
	return func() error {
		run := runs[next]
		next++
		if next == len(runs) {
			next = 0
		}
		return run()
	}, nil
}

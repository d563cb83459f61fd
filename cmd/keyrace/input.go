package main

import (
	"context"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/resultfile"
)

// stopTime is how long interrupted work gets to stop by itself.
const stopTime = 200 * time.Millisecond

// interruptibly runs work that reads users' files. Opening or reading a pipe or a
// terminal can block for ever, so once ctx ends, the work is left behind and the
// program must end. Input that Ctrl-C has cut short is never taken for the whole.
func interruptibly(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return err
		}
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(stopTime):
		}
	}
	return ctx.Err()
}

// readInterruptibly is [interruptibly] for work that returns what it has read.
func readInterruptibly[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value, none T
	err := interruptibly(ctx, func() (err error) {
		value, err = read()
		return err
	})
	if err != nil {
		return none, err
	}
	return value, nil
}

func readResults(ctx context.Context, path string) (*bench.Results, error) {
	return readInterruptibly(ctx, func() (*bench.Results, error) { return resultfile.Read(path) })
}

func readAllResults(ctx context.Context, paths []string) ([]*bench.Results, error) {
	return readInterruptibly(ctx, func() ([]*bench.Results, error) { return resultfile.ReadAll(paths) })
}

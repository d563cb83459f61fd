package catalog

import (
	"bytes"
	"errors"

	"github.com/keyrace/keyrace/bench"
)

var errWrongResult = errors.New("the result is wrong")

// expecting returns a function that runs op and compares its result.
func expecting(want []byte, op func() ([]byte, error)) func() error {
	return func() error {
		got, err := op()
		if err == nil && !bytes.Equal(got, want) {
			return errWrongResult
		}
		return err
	}
}

// pooledOp returns an op that rotates over several inputs. Each call of prepare
// makes one, and returns a function that runs on it and checks the result.
func pooledOp(name string, prepare func() (func() error, error)) bench.Op {
	return bench.Op{Name: name, Prepare: func() (_ func() error, err error) {
		var runs [8]func() error
		for i := range runs {
			if runs[i], err = prepare(); err == nil {
				err = runs[i]()
			}
			if err != nil {
				return nil, err
			}
		}
		turn := 0
		return func() error {
			turn = (turn + 1) % len(runs)
			return runs[turn]()
		}, nil
	}}
}

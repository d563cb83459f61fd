package catalog

import (
	"bytes"
	"errors"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/rotation"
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

// pooledInputs is how many inputs a [pooledOp] rotates over.
const pooledInputs = 8

// pooledOp returns an op that rotates over several inputs. Each call of prepare
// makes one, and returns a function that runs on it and checks the result. That
// function is called once before any timing.
func pooledOp(name string, prepare func() (func() error, error)) bench.Op {
	checked := func(int) (func() error, error) {
		run, err := prepare()
		if err != nil {
			return nil, err
		}
		return run, run()
	}
	return bench.Op{Name: name, Prepare: func() (func() error, error) { return rotation.Over(pooledInputs, checked) }}
}

// Package modexp is the task of the modexp-* races: xᵉ mod n, for random numbers
// of one length, with n odd and nothing prepared beforehand. Every library gets
// the same numbers.
package modexp

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"sync"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/rotation"
	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/entropy"
)

// The names of the schemes' family, and of their op.
const (
	Family = "modexp"
	OpExp  = "exp"
)

// Sizes lists the lengths in the catalog, in bits.
var Sizes = []int{512, 1024, 2048, 4096, 8192}

// Name returns the name of the scheme for one length.
func Name(bits int) string { return fmt.Sprint("modexp-", bits) }

// Scheme returns the facts for one length.
func Scheme(bits int) bench.Scheme {
	return bench.Scheme{
		Name: Name(bits), Kind: bench.KindArithmetic, Family: Family, Status: bench.StatusClassical,
		Source: "MIRACL's benchmarks: base, exponent and odd modulus all random and of full length",
		Note:   "keyrace and OpenSSL are constant-time here; Go's math/big and GMP's mpz_powm are not",
	}
}

// A Library takes big-endian numbers into its own form, which is not timed. run
// raises x to e mod n, and result then returns the power, big-endian.
type Library func(x, e, n []byte) (run func() error, result func() []byte, err error)

// inputs is how many tasks take turns.
const inputs = 2

// Op returns the op that times a library, once its answers are those of math/big.
func Op(bits int, library Library) bench.Op {
	return bench.Op{Name: OpExp, Prepare: func() (func() error, error) {
		pool := tasks(bits)
		return rotation.Over(len(pool), func(number int) (func() error, error) { return pool[number].prepare(library) })
	}}
}

// prepare gives the task to a library, checks its answer, and returns the function to time.
func (t task) prepare(library Library) (func() error, error) {
	run, result, err := library(t.x, t.e, t.n)
	if err != nil {
		return nil, err
	}
	if err := run(); err != nil {
		return nil, err
	}
	if !bytes.Equal(bytes.TrimLeft(result(), "\x00"), t.power) {
		return nil, errors.New("the power differs from that of math/big")
	}
	return run, nil
}

// Implementations returns a library's code for each of [Sizes], by scheme.
func Implementations(library Library) map[string]bench.Implementation {
	impls := map[string]bench.Implementation{}
	for _, bits := range Sizes {
		impls[Name(bits)] = bench.Implementation{Ops: []bench.Op{Op(bits, library)}}
	}
	return impls
}

type task struct{ x, e, n, power []byte }

var (
	tasksLock   sync.Mutex
	tasksByBits = map[int][]task{}
)

// tasks remembers its answers, which take long to find at the greater lengths.
func tasks(bits int) []task {
	tasksLock.Lock()
	defer tasksLock.Unlock()
	random := entropy.Seeded([]byte(Name(bits)))
	draw := func() *big.Int {
		x, _ := bigmod.Random(random, bits) // The stream has no end.
		x.SetBit(bits - 1)
		return x.BigVarTime()
	}
	for len(tasksByBits[bits]) < inputs {
		x, e, n := draw(), draw(), draw()
		if x.Cmp(n) > 0 {
			x, n = n, x
		}
		n.SetBit(n, 0, 1)
		power := new(big.Int).Exp(x, e, n)
		tasksByBits[bits] = append(tasksByBits[bits], task{x.Bytes(), e.Bytes(), n.Bytes(), power.Bytes()})
	}
	return tasksByBits[bits]
}

// OnLimbs returns a library for a function on bigmod's numbers.
func OnLimbs(exp func(x, e, n bigmod.Nat) (bigmod.Nat, error)) Library {
	return func(xBytes, eBytes, nBytes []byte) (func() error, func() []byte, error) {
		x, e, n := bigmod.FromBytes(xBytes), bigmod.FromBytes(eBytes), bigmod.FromBytes(nBytes)
		var power bigmod.Nat
		run := func() (err error) {
			power, err = exp(x, e, n)
			return err
		}
		return run, func() []byte { return power.Bytes(len(nBytes)) }, nil
	}
}

// Package gmp races the GNU Multiple Precision library's exponentiation.
package gmp

import (
	"errors"
	"runtime"
	"structs"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/modexp"
)

type library struct {
	Init    dynlib.Func `c:"__gmpz_init"`
	Clear   dynlib.Func `c:"__gmpz_clear"`
	Import  dynlib.Func `c:"__gmpz_import"`
	Export  dynlib.Func `c:"__gmpz_export"`
	Powm    dynlib.Func `c:"__gmpz_powm"`
	PowmSec dynlib.Func `c:"__gmpz_powm_sec"`
}

// An integer is an mpz_t. Its limbs are in C's memory.
type integer struct {
	_               structs.HostLayout
	allocated, used int32
	limbs           dynlib.Pointer
}

// Load returns the library's version and its code: mpz_powm, and mpz_powm_sec as
// the variant "constant-time". A scheme has only its name.
func Load(loaded dynlib.Library) (version string, impls []bench.Implementation, err error) {
	c := new(library)
	if err := loaded.Bind(c); err != nil {
		return "", nil, err
	}
	text := loaded.Symbol("__gmp_version")
	if text == 0 {
		return "", nil, errors.New("it does not give its version")
	}
	for _, bits := range modexp.Sizes {
		scheme := bench.Scheme{Name: modexp.Name(bits)}
		impls = append(impls,
			bench.Implementation{Scheme: scheme, Ops: []bench.Op{modexp.Op(bits, c.exponentiation(c.Powm))}},
			bench.Implementation{Scheme: scheme, Variant: "constant-time", Ops: []bench.Op{modexp.Op(bits, c.exponentiation(c.PowmSec))}})
	}
	return "GMP " + dynlib.At[dynlib.Pointer](text).Text(), impls, nil
}

// The arguments of mpz_import and mpz_export for a string of big-endian bytes.
const highestFirst, wordBytes, nativeEndian, noNails = 1, 1, 0, 0

func (c *library) exponentiation(powm dynlib.Func) modexp.Library {
	return func(x, e, n []byte) (func() error, func() []byte, error) {
		// The task's C memory is freed once neither function can be called.
		task := new(struct{ power, x, e, n []byte })
		load := func(value []byte) []byte {
			z := dynlib.Ref(new(integer))
			c.Init.Call(z)
			c.Import.Call(z, len(value), highestFirst, wordBytes, nativeEndian, noNails, value)
			runtime.AddCleanup(task, func(z []byte) { c.Clear.Call(z) }, z)
			return z
		}
		task.power, task.x, task.e, task.n = load(n), load(x), load(e), load(n)
		run := func() error {
			defer runtime.KeepAlive(task)
			powm.Call(task.power, task.x, task.e, task.n)
			return nil
		}
		return run, func() []byte {
			defer runtime.KeepAlive(task)
			power, length := make([]byte, len(n)), 0
			c.Export.Call(power, dynlib.Ref(&length), highestFirst, wordBytes, nativeEndian, noNails, task.power)
			return power[:length]
		}, nil
	}
}

package catalog

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/race/modexp"
)

func init() {
	constantTime := modexp.OnLimbs(func(x, e, n bigmod.Nat) (bigmod.Nat, error) {
		m, err := bigmod.NewModulus(n)
		if err != nil {
			return nil, err
		}
		return m.Exp(x, e, 64*len(e)), nil
	})
	for _, bits := range modexp.Sizes {
		code := bench.Implementation{ISA: modulusISA(bits), Ops: []bench.Op{modexp.Op(bits, constantTime)}}
		register(Entry{Scheme: modexp.Scheme(bits), Code: []bench.Implementation{code}})
	}
}

// modulusISA names the level of the kernels for a modulus of so many bits.
func modulusISA(bits int) string { return string(bigmod.Level(bits)) }

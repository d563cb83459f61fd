// Package bignum repeats Scott's comparison of five ways to multiply big numbers,
// and MIRACL's benchmarks of public-key operations.
package bignum

import (
	"slices"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/modexp"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/bignum/mulmethod"
)

// Study is bignum.
var Study = study.Study{
	Name:  "bignum",
	Title: "Five ways to multiply big numbers, and the public-key operations on top",
	Source: "M. Scott, Comparison of Methods for Modular Exponentiation on 32-bit Intel 80x86 processors (1996), " +
		"and MIRACL's benchmark page",
	Machine: "an 80486, four Pentiums and an ARM7, named in each table",
	PerOp:   1500 * time.Millisecond,
	Rounds:  100,
	Code:    code,
	Pick:    pick,
	Judge:   judge,
	Draw:    draw,
}

// code returns sliding-window exponentiation by each method, at each size that
// the method supports on this processor.
func code() []bench.Implementation {
	var impls []bench.Implementation
	for _, bits := range miraclSizes {
		for _, method := range mulmethod.All {
			if method.Supports(bits) {
				impls = append(impls, exponentiation(bits, method))
			}
		}
	}
	return impls
}

func exponentiation(bits int, method mulmethod.Method) bench.Implementation {
	exp := func(x, e, n bigmod.Nat) (bigmod.Nat, error) {
		m, err := bigmod.NewModulusWithVarTime(n, method.New)
		if err != nil {
			return nil, err
		}
		return m.ExpVarTime(x, e), nil
	}
	op := modexp.Op(bits, modexp.OnLimbs(exp))
	impl := bench.Implementation{Variant: method.Name, ISA: string(method.Level), Ops: []bench.Op{op}}
	return catalog.Own(modexp.Scheme(bits), impl)
}

func pick(impl bench.Implementation) []string {
	if impl.Name != catalog.Ours {
		return nil
	}
	if impl.Scheme.Family == modexp.Family {
		return []string{modexp.OpExp}
	}
	var ops []string
	for _, operation := range miraclOperations {
		q := operation.ours
		if q.Scheme == impl.Scheme.Name && q.Variant == impl.Variant && !slices.Contains(ops, q.Op) {
			ops = append(ops, q.Op)
		}
	}
	return ops
}

func judge(r *bench.Results) ([]bench.Table, []bench.Claim) {
	return []bench.Table{methodsTable(r), bestMethodTable(r), operationsTable(r)}, claims(r)
}

// methodRow returns the row of one method at one size, or nil.
func methodRow(r *bench.Results, bits int, method mulmethod.Method) *bench.Result {
	q := plainExp(bits)
	q.Variant = method.Name
	return q.Find(r)
}

// measuredMethods returns the rows of those methods that were measured at a size.
func measuredMethods(r *bench.Results, bits int, methods ...mulmethod.Method) []*bench.Result {
	var rows []*bench.Result
	for _, method := range methods {
		if row := methodRow(r, bits, method); row != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

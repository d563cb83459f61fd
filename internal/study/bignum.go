package study

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/present/units"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/modexp"
	"github.com/keyrace/keyrace/internal/study/bignum/mulmethod"
)

func init() {
	register(Study{
		Name:  "bignum",
		Title: "Five ways to multiply big numbers, and the public-key operations on top",
		Source: "M. Scott, Comparison of Methods for Modular Exponentiation on 32-bit Intel 80x86 processors (1996), " +
			"and MIRACL's benchmark page",
		Machine: "an 80486, four Pentiums and an ARM7, named in each table",
		PerOp:   1500 * time.Millisecond,
		Rounds:  100,
		Code:    bignumCode,
		Pick:    bignumPick,
		Judge: func(r *bench.Results) ([]bench.Table, []bench.Claim) {
			return []bench.Table{methodsTable(r), bestMethodTable(r), operationsTable(r)}, bignumClaims(r)
		},
	})
}

// bignumCode returns sliding-window exponentiation by each method, at each size
// that the method can do here.
func bignumCode() []bench.Implementation {
	var impls []bench.Implementation
	for _, bits := range miraclSizes {
		for _, method := range mulmethod.All {
			if !method.Serves(bits) {
				continue
			}
			op := modexp.Op(bits, modexp.OnLimbs(func(x, e, n bigmod.Nat) (bigmod.Nat, error) {
				m, err := bigmod.NewModulusWithVarTime(n, method.New)
				if err != nil {
					return nil, err
				}
				return m.ExpVarTime(x, e), nil
			}))
			code := bench.Implementation{Variant: method.Name, ISA: string(method.Level), Ops: []bench.Op{op}}
			impls = append(impls, catalog.Own(modexp.Scheme(bits), code))
		}
	}
	return impls
}

func bignumPick(impl bench.Implementation) (ops []string) {
	if impl.Name != catalog.Ours {
		return nil
	}
	if impl.Scheme.Family == modexp.Family {
		return []string{modexp.OpExp}
	}
	for _, operation := range miraclOperations {
		if q := operation.ours; q.scheme == impl.Scheme.Name && q.variant == impl.Variant && !slices.Contains(ops, q.op) {
			ops = append(ops, q.op)
		}
	}
	return ops
}

func byMethod(r *bench.Results, bits int, method mulmethod.Method) *bench.Result {
	q := plainExp(bits)
	q.variant = method.Name
	return q.in(r)
}

// measuredMethods returns the rows of those methods that were measured at a size.
func measuredMethods(r *bench.Results, bits int, methods ...mulmethod.Method) (rows []*bench.Result) {
	for _, method := range methods {
		if row := byMethod(r, bits, method); row != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

const thisMachine = "this machine"

func milliseconds(times ...float64) (cells []string) {
	for _, ms := range times {
		if ms == 0 {
			cells = append(cells, units.Missing)
		} else {
			cells = append(cells, quantity.Time(ms*1e6))
		}
	}
	return cells
}

func methodsTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title: "Exponentiation by each method", Header: []string{"bits", "machine"},
		Note: "All use sliding windows, and are variable-time. The unrolled methods stop at 2048 bits, as they did then. " +
			"Here the integer methods need x86-64 with ADX, floating point needs AVX2, and ifma needs AVX-512.",
	}
	for _, method := range mulmethod.All {
		table.Header = append(table.Header, method.Name)
	}
	for _, published := range miraclByMethod {
		table.Note += " " + strings.Replace(published.machine, ",", ":", 1) + "."
	}
	for i, bits := range miraclSizes {
		for _, published := range miraclByMethod {
			model, _, _ := strings.Cut(published.machine, ",")
			cells := append(milliseconds(published.times[i][:]...), units.Missing)
			table.Rows = append(table.Rows, append([]string{strconv.Itoa(bits), model}, cells...))
		}
		here := []string{strconv.Itoa(bits), thisMachine}
		for _, method := range mulmethod.All {
			here = append(here, units.Timing(byMethod(r, bits, method)))
		}
		table.Rows = append(table.Rows, here)
	}
	return table
}

func bestMethodTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title: "Exponentiation by the best method", Header: []string{"machine"},
		Note: "keyrace's own kernels, which its schemes use, are constant-time.",
	}
	for _, published := range miraclBest {
		table.Rows = append(table.Rows, append([]string{published.machine}, milliseconds(published.times[:]...)...))
	}
	times, winners, own := []string{thisMachine}, []string{"  by"}, []string{"  with keyrace's own kernels"}
	for _, bits := range miraclBestSizes {
		table.Header = append(table.Header, strconv.Itoa(bits)+" bits")
		var best *bench.Result
		winner := units.Missing
		if rows := measuredMethods(r, bits, mulmethod.All...); rows != nil {
			best = slices.MinFunc(rows, byTime)
			winner = best.Variant
		}
		times, winners, own = append(times, units.Timing(best)), append(winners, winner), append(own, units.Timing(plainExp(bits).in(r)))
	}
	table.Rows = append(table.Rows, times, winners, own)
	return table
}

func operationsTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title: "Public-key operations", Header: []string{"operation", "machine", "published", thisMachine, "faster by"},
		Note: "MIRACL times bare, variable-time arithmetic. Ours are whole operations, with hashing, padding and checks, " +
			"and constant-time where there is a secret; ECDSA verification uses a table of the generator's multiples. " +
			"MIRACL's 160- and 256-bit curves are not named, and have primes of no special form, so those rows use general reduction.",
	}
	for _, operation := range miraclOperations {
		row, gain := operation.ours.in(r), units.Missing
		if row != nil {
			gain = quantity.Number(operation.time*1e6/row.Time().Value) + "x"
		}
		table.Rows = append(table.Rows, []string{operation.name, operation.machine, milliseconds(operation.time)[0], units.Timing(row), gain})
	}
	return table
}

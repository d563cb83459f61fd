package bignum

import (
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/bignum/mulmethod"
	"github.com/keyrace/keyrace/internal/study/cell"
)

const (
	thisMachine               = "this machine"
	nanosecondsPerMillisecond = 1e6
)

func publishedTime(milliseconds float64) bench.Cell {
	return cell.Number(milliseconds*nanosecondsPerMillisecond, bench.UnitNanoseconds)
}

func methodsTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Exponentiation by each method",
		Header: []string{"bits", "machine"},
		Note: "The published times are from Scott's paper. All use sliding windows, and are variable-time. The unrolled methods stop at 2048 bits, as they did then. " +
			"Here the integer methods need x86-64 with ADX, floating point needs AVX2, and ifma needs AVX-512.",
	}
	for _, method := range mulmethod.All {
		table.Header = append(table.Header, method.Name)
	}
	for _, published := range miraclByMethod {
		table.Note += fmt.Sprintf(" %s: %s.", published.processor, published.clock)
	}
	for i, bits := range miraclSizes {
		size := cell.Number(bits, bench.UnitBits)
		for _, published := range miraclByMethod {
			theirs := []bench.Cell{size, cell.Text(published.processor)}
			for _, milliseconds := range published.times[i] {
				theirs = append(theirs, publishedTime(milliseconds))
			}
			theirs = append(theirs, cell.Missing()) // The paper has no IFMA.
			table.Cells = append(table.Cells, theirs)
		}
		ours := []bench.Cell{size, cell.Text(thisMachine)}
		for _, method := range mulmethod.All {
			ours = append(ours, cell.Time(methodRow(r, bits, method)))
		}
		table.Cells = append(table.Cells, ours)
	}
	return table
}

func bestMethodTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Exponentiation by the best method",
		Header: []string{"machine"},
		Note:   "The published times are from MIRACL's benchmark page. keyrace's own kernels, which its schemes use, are constant-time.",
	}
	for _, published := range miraclBest {
		theirs := cell.Texts(published.machine)
		for _, milliseconds := range published.times {
			theirs = append(theirs, publishedTime(milliseconds))
		}
		table.Cells = append(table.Cells, theirs)
	}
	bestTimes := cell.Texts(thisMachine)
	bestNames := cell.Texts("  by")
	ownTimes := cell.Texts("  with keyrace's own kernels")
	for _, bits := range miraclBestSizes {
		table.Header = append(table.Header, fmt.Sprintf("%d bits", bits))
		bestTime, bestName := cell.Missing(), cell.Missing()
		if rows := measuredMethods(r, bits, mulmethod.All...); len(rows) > 0 {
			best := slices.MinFunc(rows, study.ByTime)
			bestTime = cell.Time(best)
			bestName = cell.Text(best.Variant)
		}
		bestTimes = append(bestTimes, bestTime)
		bestNames = append(bestNames, bestName)
		ownTimes = append(ownTimes, cell.Time(plainExp(bits).Find(r)))
	}
	table.Cells = append(table.Cells, bestTimes, bestNames, ownTimes)
	return table
}

func operationsTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Public-key operations",
		Header: []string{"operation", "machine", "published", thisMachine, "faster by"},
		Note: "The published times are from MIRACL's benchmark page, and are of bare, variable-time arithmetic. Ours are whole operations, with hashing, padding and checks, " +
			"and constant-time where there is a secret; ECDSA verification uses a table of the generator's multiples. " +
			"MIRACL's 160- and 256-bit curves are not named, and have primes of no special form, so those rows use general reduction.",
	}
	for _, operation := range miraclOperations {
		row := operation.ours.Find(r)
		table.Cells = append(table.Cells, []bench.Cell{
			cell.Text(operation.name),
			cell.Text(operation.machine),
			publishedTime(operation.time),
			cell.Time(row),
			fasterBy(operation.time, row),
		})
	}
	return table
}

// fasterBy returns a published time divided by that of our row, which may be nil.
func fasterBy(milliseconds float64, row *bench.Result) bench.Cell {
	if row == nil {
		return cell.Missing()
	}
	published := milliseconds * nanosecondsPerMillisecond
	ours := row.Time()
	ratio := bench.Estimate{Value: published / ours.Value}
	if ours.Low != nil && ours.High != nil {
		ratio.Low = new(published / *ours.High)
		ratio.High = new(published / *ours.Low)
	}
	return cell.Styled(cell.Measured(ratio, true, bench.UnitRatio), bench.StyleBrief)
}

package bignum

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/bignum/mulmethod"
	"github.com/keyrace/keyrace/internal/study/cell"
)

// The figures use the paper's newest processor, and the classic method as their baseline.
var (
	drawnMachine = miraclByMethod[len(miraclByMethod)-1]
	classic      = mulmethod.All[0]
)

func draw(r *bench.Results) []bench.Figure {
	note := "Solid lines are this machine's, with 95 % intervals. Dashed lines are those of Scott's paper, on a " +
		drawnMachine.processor + " at " + drawnMachine.clock + "."
	times := methodsFigure(
		func(bits int, method mulmethod.Method) bench.Cell { return cell.Time(methodRow(r, bits, method)) },
		func(milliseconds, _ float64) bench.Cell { return publishedTime(milliseconds) })
	times.Name, times.Axis = "methods", "time"
	times.Title, times.Note = "Exponentiation by each method of multiplying", note

	// On the scale of the first figure, the methods are too close to tell apart.
	ratios := methodsFigure(
		func(bits int, method mulmethod.Method) bench.Cell {
			return cell.TimeRatio(study.Cost{methodRow(r, bits, method)}, study.Cost{methodRow(r, bits, classic)})
		},
		func(milliseconds, classic float64) bench.Cell {
			return cell.Number(milliseconds/classic, bench.UnitRatio)
		})
	ratios.Name, ratios.Axis = "methods-relative", "time over classic's"
	ratios.Title, ratios.Note = "Each method's time, divided by the classic method's", "Lower is faster. "+note
	return []bench.Figure{ratios, times}
}

// methodsFigure has a row for each size, with our series and then the published ones.
func methodsFigure(ours func(bits int, method mulmethod.Method) bench.Cell, published func(milliseconds, classic float64) bench.Cell) bench.Figure {
	figure := bench.Figure{Form: bench.FormLines, Table: bench.Table{Header: []string{"bits"}}}
	for _, method := range mulmethod.All {
		figure.Header = append(figure.Header, method.Name)
	}
	for i := range drawnMachine.times[0] {
		figure.Header = append(figure.Header, mulmethod.All[i].Name)
	}
	for i, bits := range miraclSizes {
		cells := []bench.Cell{cell.Number(bits, bench.UnitBits)}
		for _, method := range mulmethod.All {
			cells = append(cells, ours(bits, method))
		}
		for _, milliseconds := range drawnMachine.times[i] {
			cells = append(cells, published(milliseconds, drawnMachine.times[i][0]))
		}
		figure.Cells = append(figure.Cells, cells)
	}
	return figure
}

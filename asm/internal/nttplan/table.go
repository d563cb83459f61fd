package nttplan

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A table has one row of constants for each iteration of a loop, and a register that
// walks along the rows. Its columns are added while the loop's body is emitted.
type table struct {
	name    string
	row     Mem
	rows    [][]uint64
	columns map[string]Mem
}

// newTable emits what must come before the loop.
func newTable(name string, iterations int) *table {
	t := &table{name, Mem{Base: GP64()}, make([][]uint64, iterations), map[string]Mem{}}
	LEAQ(NewDataAddr(NewStaticSymbol(name), 0), t.row.Base)
	return t
}

// column returns the memory that holds cells[iteration] in each iteration.
func (t *table) column(cells [][]uint64) Mem {
	key := fmt.Sprint(cells)
	if _, ok := t.columns[key]; !ok {
		t.columns[key] = t.row.Offset(8 * len(t.rows[0]))
		for iteration, cell := range cells {
			t.rows[iteration] = append(t.rows[iteration], cell...)
		}
	}
	return t.columns[key]
}

// finish emits the data, and the step to the next row. An empty table still
// needs its symbol, and gets one word.
func (t *table) finish() {
	words := slices.Concat(t.rows...)
	if len(words) == 0 {
		words = []uint64{0}
	} else {
		ADDQ(U32(8*len(t.rows[0])), t.row.Base)
	}
	GLOBL(t.name, RODATA|NOPTR)
	for i, word := range words {
		DATA(8*i, U64(word))
	}
}

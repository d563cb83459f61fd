package vec

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// LoadColumns reads 16 bytes for each lane, from wherever at says. Register i of the
// result has word i of every lane. A word has 4 or 8 bytes, and the width is Y or Z.
func (w Width) LoadColumns(wordSize int, at func(lane int) Mem) []VecVirtual {
	rows := w.Regs(16 / wordSize)
	for i, row := range rows {
		if w == Z {
			VBROADCASTI32X4(at(i), row)
		} else {
			VBROADCASTI128(at(i), row)
		}
		for part := 1; part < int(w)/16; part++ {
			from := at(part*len(rows) + i)
			if w == Z {
				VINSERTI32X4(U8(part), from, row, row)
			} else {
				VINSERTI128(U8(part), from, row, row)
			}
		}
	}
	return w.transpose(rows)
}

// StoreColumns undoes LoadColumns, for four registers of 4-byte words or two of 8-byte ones.
func (w Width) StoreColumns(columns []VecVirtual, at func(lane int) Mem) {
	for i, row := range w.transpose(columns) {
		w.Move(row.AsX(), at(i))
		for part := 1; part < int(w)/16; part++ {
			to := at(part*len(columns) + i)
			if w == Z {
				VEXTRACTI32X4(U8(part), row, to)
			} else {
				VEXTRACTI128(U8(part), row, to)
			}
		}
	}
}

// transpose returns the transposes of the square matrices that lie in each 128 bits of
// two or four registers.
func (w Width) transpose(rows []VecVirtual) []VecVirtual {
	halves := func(a, b VecVirtual) []VecVirtual {
		return []VecVirtual{w.Do(VPUNPCKLQDQ, b, a), w.Do(VPUNPCKHQDQ, b, a)}
	}
	if len(rows) == 2 {
		return halves(rows[0], rows[1])
	}
	low := halves(w.Do(VPUNPCKLDQ, rows[1], rows[0]), w.Do(VPUNPCKLDQ, rows[3], rows[2]))
	high := halves(w.Do(VPUNPCKHDQ, rows[1], rows[0]), w.Do(VPUNPCKHDQ, rows[3], rows[2]))
	return append(low, high...)
}

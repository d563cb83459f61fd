package kummer

import "github.com/keyrace/keyrace/internal/crypto/arith/fp2"

// Ladder sets r = P + kQ, given P, Q and P - Q. k is little-endian and below
// 2^bits, for bits > 0. Each bit costs a doubling and an addition. last becomes
// 2^(bits - 1) * Q.
func (l *Line) Ladder(r, last *Point, basis *[3]fp2.Element, k []byte, bits int) {
	q := &l.ladder[2]
	l.Set(q, basis[1])
	l.runLadder(r, basis, k, bits, func(i int) *fp2.Pair {
		if i > 0 {
			l.doubleDS(q, &l.ds)
		}
		l.toDS(&l.ds, q)
		return &l.ds
	})
	*last = *q
}

// A Table is a basis with the doublings of its Q done in advance. It suits lines
// with the curve and the arithmetic of the one that made it.
type Table struct {
	basis *[3]fp2.Element
	ds    []fp2.Pair
}

// NewTable prepares P, Q and P - Q for scalars below 2^bits.
func (l *Line) NewTable(basis *[3]fp2.Element, bits int) *Table {
	table, q := &Table{basis, make([]fp2.Pair, bits)}, &l.ladder[2]
	l.Set(q, basis[1])
	for i := range table.ds {
		l.toDS(&table.ds[i], q)
		l.doubleDS(q, &table.ds[i])
	}
	return table
}

// FixedLadder is [Line.Ladder] at one addition a bit.
func (l *Line) FixedLadder(r *Point, table *Table, k []byte) {
	l.runLadder(r, table.basis, k, len(table.ds), func(i int) *fp2.Pair { return &table.ds[i] })
}

// runLadder is the ladder of Faz-Hernández, López, Ochoa-Jiménez and Rodríguez-Henríquez,
// from the lowest bit up. multiple returns the (d, s) of U = 2^i * Q, for each i in order.
// With V the sum so far and W = V - U, a set bit adds U to V, and a clear one
// takes U from W. The conditional swap puts the one that changes in target.
func (l *Line) runLadder(r *Point, basis *[3]fp2.Element, k []byte, bits int, multiple func(i int) *fp2.Pair) {
	target, difference := &l.ladder[0], &l.ladder[1]
	l.Set(target, basis[0])
	l.Set(difference, basis[2])
	previous := uint64(1)
	for i := range bits {
		bit := uint64(k[i/8]>>(i%8)) & 1
		l.pairs.Swap(-(bit ^ previous), target, difference)
		l.addDS(target, multiple(i), target, difference)
		previous = bit
	}
	l.pairs.Swap(previous-1, target, difference)
	*r = *target
}

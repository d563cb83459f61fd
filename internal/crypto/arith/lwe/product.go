// Package lwe is the arithmetic of the Frodo family: products of a large square
// matrix with narrow ones, noise, and packing.
//
// A matrix is a slice, row by row. Entries are kept mod 2^16, which q divides. The
// long side n is a multiple of 16 from 32 to [MaxN], and the short side is 8. The
// square matrix is never held whole: the products take a batch of 8 rows at a
// time, from any source. Nothing here branches on an entry or indexes by one.
package lwe

import "github.com/keyrace/keyrace/internal/crypto/scratch"

const (
	// Short is the short side of every narrow matrix, and the rows in a batch.
	Short = 8
	// MaxN is the longest side in the family.
	MaxN = 1344
)

// A Buffer is memory for one narrow matrix.
type Buffer [Short * MaxN]uint16

// Buffers lends buffers that are zero. They start on a cache line, which matters because a
// vector that straddles two takes twice as long to load.
var Buffers scratch.Pool[Buffer]

// Matrix returns 8·n entries of b.
func (b *Buffer) Matrix(n int) []uint16 { return b[:Short*n] }

// longSide returns the n of 8×n matrices, which must all have one valid size.
func longSide(first []uint16, others ...[]uint16) int {
	n := len(first) / Short
	valid := len(first)%(Short*16) == 0 && n >= 32 && n <= MaxN
	for _, other := range others {
		valid = valid && len(other) == len(first)
	}
	if !valid {
		panic("lwe: a matrix has the wrong size")
	}
	return n
}

// AddDots adds a·bᵀ to dst, where a and b are 8×n: entry (i, k) gains the dot
// product of row i of a with row k of b.
func AddDots(dst *[Short * Short]uint16, a, b []uint16) { addDots(dst, a, b, longSide(a, b)) }

func addDotsGeneric(dst *[Short * Short]uint16, a, b []uint16, n int) {
	for i := range Short {
		row := a[i*n:][:n]
		for k := 0; k < Short; k += 4 {
			b0, b1, b2, b3 := b[k*n:][:n], b[(k+1)*n:][:n], b[(k+2)*n:][:n], b[(k+3)*n:][:n]
			var s0, s1, s2, s3 uint16
			for j, x := range row {
				s0 += x * b0[j]
				s1 += x * b1[j]
				s2 += x * b2[j]
				s3 += x * b3[j]
			}
			sums := dst[Short*i+k:]
			sums[0] += s0
			sums[1] += s1
			sums[2] += s2
			sums[3] += s3
		}
	}
}

// AddCombinations adds to dst one batch's share of s·A, where batch has the rows
// of A from first on. All three are 8×n.
func AddCombinations(dst, s, batch []uint16, first int) {
	n := longSide(dst, s, batch)
	if first < 0 || first > n-Short {
		panic("lwe: a batch is outside its matrix")
	}
	addCombinations(dst, s[first:], batch, n)
}

func addCombinationsGeneric(dst, s, batch []uint16, n int) {
	for k := range Short {
		sum := dst[k*n:][:n]
		for i := 0; i < Short; i += 4 {
			r0, r1, r2, r3 := batch[i*n:][:n], batch[(i+1)*n:][:n], batch[(i+2)*n:][:n], batch[(i+3)*n:][:n]
			f0, f1, f2, f3 := s[k*n+i], s[k*n+i+1], s[k*n+i+2], s[k*n+i+3]
			for j := range sum {
				sum[j] += f0*r0[j] + f1*r1[j] + f2*r2[j] + f3*r3[j]
			}
		}
	}
}

// Transpose sets the 8×n matrix dst to the transpose of the n×8 matrix src.
func Transpose(dst, src []uint16) {
	n := longSide(dst, src)
	for k := range Short {
		row := dst[k*n:][:n]
		for j := range row {
			row[j] = src[Short*j+k]
		}
	}
}

package main

import (
	"slices"

	"github.com/keyrace/keyrace/asm/internal/fips203"
	"github.com/keyrace/keyrace/asm/internal/neon"
)

func prepare() {
	const m, f neon.R = 0, 1
	const r, count = 1 << 16, 4
	const size = count * neon.VectorSize
	k := begin("prepare", "m *[2][256]int16, f *[256]int16", "")
	k.loop(polySize/size, steps{m: size, f: size}, func() {
		pairs := k.load(f, 0, count)
		var swapped []neon.V
		var gammas []factor
		for i, pair := range pairs {
			swapped = append(swapped, k.take())
			k.Unary("rev32", neon.H8, swapped[i], pair)
			gammas = append(gammas, k.varyingFactor(func(iteration, lane int) int {
				at := (iteration*count+i)*lanes + lane
				return r * [4]int{1, fips203.Zeta(64 + at/4), 1, -fips203.Zeta(64 + at/4)}[at%4]
			}))
		}
		k.multiply(pairs, gammas)
		k.multiply(swapped, slices.Repeat([]factor{k.fixedFactor(r)}, count))
		k.Store(m, 0, pairs...)
		k.Store(m, polySize, swapped...)
	})
	k.end()
}

// The products take this many vectors in an iteration, of so many bytes in all.
const (
	productWidth = 2
	productSize  = productWidth * neon.VectorSize
)

var ranks = []int{2, 3, 4}

func dot() {
	const out, a, stride, b, count neon.R = 0, 1, 2, 3, 4
	k := begin("dot", "out *[256]int16, a *[384]byte, stride int, b *[2][256]int16, count int", "")
	k.Go("MOVD $%d, %v", encodedSize, work1)
	k.Go("MUL %v, %v", work1, stride)
	k.choose(count, ranks, func(terms int) {
		k.loop(polySize/productSize, steps{out: productSize, a: productWidth * 12, b: productSize}, func() {
			k.Store(out, 0, k.sumOfProducts(terms, a, stride, b, func() []neon.V { return k.unpack(work1, productWidth, 12, 0) })...)
		})
	})
	k.end()
}

func publicPiece() {
	const out, a, b, e, count, stride neon.R = 0, 1, 2, 3, 4, 5
	const pieceSize, entrySize = 2 * fips203.PieceSize, 2 * fips203.EntrySize // in bytes
	k := begin("publicPiece", "out *byte, a *int16, b *int16, e *int16, count int", "")
	k.Doc = "does the work of publicPiecesGeneric for the one piece that its arguments point to."
	k.Go("MOVD $%d, %v", entrySize, stride)
	k.choose(count, ranks, func(terms int) {
		const width, size = 2 * productWidth, 2 * productSize // Packing ends on a whole vector.
		k.loop(pieceSize/size, steps{out: width * 12, e: size}, func() {
			var xs []neon.V
			for range 2 {
				xs = append(xs, k.sumOfProducts(terms, a, stride, b, func() []neon.V { return k.load(work1, 0, productWidth) })...)
				k.Go("ADD $%d, %v", productSize, a)
				k.Go("ADD $%d, %v", productSize, b)
			}
			for i, noise := range k.load(e, 0, width) {
				k.Op("add", neon.H8, xs[i], xs[i], noise)
				k.release(noise)
			}
			k.canonical(xs)
			k.pack(out, xs, 12)
		})
	})
	k.end()
}

// sumOfProducts returns an iteration's vectors of the sum of a[j]∘b[j], in (-q, q). The
// terms of a are a stride apart, and load reads the one that work1 points to.
func (k *kernel) sumOfProducts(terms int, a, stride, b neon.R, load func() []neon.V) (results []neon.V) {
	// The sums in 32 bits: by vector, poly of the multiplier, and half.
	var sums [productWidth][2][2]neon.V
	k.Go("MOVD %v, %v", a, work1)
	k.Go("MOVD %v, %v", b, work2)
	for term := range terms {
		if term > 0 {
			k.Go("ADD %v, %v", stride, work1)
			k.Go("ADD $%d, %v", 2*polySize, work2)
		}
		xs := load()
		for poly := range 2 {
			ys := k.load(work2, poly*polySize, productWidth)
			for i := range productWidth {
				k.accumulate(&sums[i][poly], xs[i], ys[i], term == 0)
			}
			k.release(ys...)
		}
		k.release(xs...)
	}
	for _, sum := range sums {
		even, odd := k.op("addp", neon.S4, sum[0][0], sum[0][1]), k.op("addp", neon.S4, sum[1][0], sum[1][1])
		k.release(sum[0][0], sum[0][1], sum[1][0], sum[1][1])
		results = append(results, k.montgomery(even, odd))
	}
	return results
}

// accumulate adds the products of x and y to two sums, which it starts if first.
func (k *kernel) accumulate(sums *[2]neon.V, x, y neon.V, first bool) {
	for half := range sums {
		name := "smlal"
		if first {
			name, sums[half] = "smull", k.take()
		}
		k.Long(name, neon.H8, half, sums[half], x, y)
	}
}

// montgomery returns, interleaved, the words of even and of odd over 2¹⁶ modulo q.
func (k *kernel) montgomery(even, odd neon.V) neon.V {
	low, high := k.shuffle("trn", neon.H8, even, odd)
	k.Op("mul", neon.H8, low, low, k.constant(splat(fips203.QInverse)))
	k.Op("sqdmulh", neon.H8, low, low, k.constant(splat(q))) // It doubles the product.
	k.Shift("sshr", neon.H8, low, low, 1)
	k.Op("sub", neon.H8, high, high, low)
	k.release(low)
	return high
}

package main

import (
	"math/bits"

	"github.com/keyrace/keyrace/asm/internal/neon"
)

func centeredBinomial() {
	const f, uniform, etaArgument neon.R = 0, 1, 2
	k := begin("centeredBinomial", "f *[256]int16, uniform *[192]byte, eta int", "")
	k.choose(etaArgument, []int{2, 3}, func(eta int) {
		k.loop(batches, steps{f: batchSize, uniform: batch * 2 * eta}, func() {
			if eta == 2 {
				k.Store(f, 0, k.noiseOfNibbles(uniform)...)
				return
			}
			// With the second η bits inverted, the weight of all is the noise plus η.
			xs := k.unpack(uniform, batch, 2*eta, 0)
			for _, x := range xs {
				k.Op("eor", neon.B16, x, x, k.constant(splat((1<<eta-1)<<eta)))
				k.Unary("cnt", neon.B16, x, x)
				k.Op("sub", neon.H8, x, x, k.constant(splat(eta)))
			}
			k.Store(f, 0, xs...)
		})
	})
	k.end()
}

// noiseOfNibbles returns a batch of noise for η = 2. Its table is in a register,
// where the time of a look-up does not depend on the index.
func (k *kernel) noiseOfNibbles(uniform neon.R) (xs []neon.V) {
	table := k.constant(bytewise(func(i int) int { return bits.OnesCount(uint(i&3)) - bits.OnesCount(uint(i>>2)) }))
	for _, low := range k.load(uniform, 0, batch*4/neon.VectorSize) {
		high := k.take()
		k.Shift("ushr", neon.B16, high, low, 4)
		k.Op("and", neon.B16, low, low, k.constant(splat(0x0f0f)))
		k.Lookup(low, table, low)
		k.Lookup(high, table, high)
		first, second := k.shuffle("zip", neon.B16, low, high)
		for i, noise := range []neon.V{first, first, second, second} {
			x := k.take()
			k.SignExtend(i%2, x, noise)
			xs = append(xs, x)
		}
	}
	return xs
}

// compactions returns, for each set of lanes, the shuffle that moves them to the front.
func compactions() (table []byte) {
	for set := range 1 << lanes {
		var shuffle vector
		for at, rest := 0, uint(set); rest != 0; at, rest = at+2, rest&(rest-1) {
			lane := byte(bits.TrailingZeros(rest))
			shuffle[at], shuffle[at+1] = 2*lane, 2*lane+1
		}
		table = append(table, shuffle[:]...)
	}
	return table
}

// sampleBlock takes three words of the sponge in an iteration, which are 16 candidates.
func sampleBlock() {
	const out, sponge, start neon.R = 0, 1, 2
	const blockWords, wordStride = 21, 4 * 8
	k := begin("sampleBlock", "out *[112]int16, lane *uint64", "int")
	k.Doc = "writes the values below q in a lane's block, and returns their number.\n// The lane is given by its first word. The rest of out is left undefined."
	k.Go("MOVD %v, %v", out, start)
	k.Go("MOVD %s, %v", file.Table("compactions", compactions()), address)
	k.loop(blockWords/3, steps{sponge: 3 * wordStride}, func() {
		words := []neon.V{k.take(), k.take(), k.take()}
		for i, word := range words {
			k.LoadHalf(sponge, i*wordStride, word)
		}
		var candidates [2]neon.V
		tallies := [2]neon.R{work1, work2}
		for i, tally := range tallies {
			candidates[i] = k.spread(k.op("zip1", neon.D2, words[i], words[i+1]), i*(12-8), 12, 0)
			// The sum has the set of good lanes in its low byte, and their number above.
			good := k.op("cmhi", neon.H8, k.constant(splat(q)), candidates[i])
			k.Op("and", neon.B16, good, good, k.constant(halfwords(func(i int) int { return 1<<lanes | 1<<i })))
			k.Across("addv", neon.H8, good, good)
			k.Go("FMOVD F%d, %v", good, tally)
		}
		for i, tally := range tallies {
			const shuffleAt neon.R = 3
			k.Go("UBFIZ $4, %v, $%d, %v", tally, lanes, shuffleAt) // the set, times 16
			k.Go("ADD %v, %v", address, shuffleAt)
			k.Lookup(candidates[i], candidates[i], k.load(shuffleAt, 0, 1)[0])
			k.Store(out, 0, candidates[i])
			k.Go("LSR $%d, %v", lanes, tally)
			k.Go("ADD %v<<1, %v", tally, out)
		}
	})
	k.Go("SUB %v, %v", start, out)
	k.Go("LSR $1, %v", out)
	k.result(out)
	k.end()
}

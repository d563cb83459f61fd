package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/fips205"
	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/sha2"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// fixedWords is the number of words of F's block that hold nothing but address.
const fixedWords = 5

func kernelName(kind string, l sha2.Lanes) string {
	return fmt.Sprint(kind, "SHA", l.Bits(), l.Suffix())
}

// loadWords returns 16 bytes of each lane, from an offset on, as big-endian words.
func loadWords(l sha2.Lanes, at func(lane int) Mem, offset int) []VecVirtual {
	words := l.LoadColumns(l.WordSize, func(lane int) Mem { return at(lane).Offset(offset) })
	for i, word := range words {
		words[i] = l.Swap(word)
	}
	return words
}

func storeAll(l sha2.Lanes, registers []VecVirtual, to Mem) {
	for i, r := range registers {
		l.Move(r, l.At(to, i))
	}
}

func loadAll(l sha2.Lanes, from Mem, registers []VecVirtual) {
	for i, r := range registers {
		l.Move(l.At(from, i), r)
	}
}

func addAll(l sha2.Lanes, from Mem, registers []VecVirtual) {
	for i, r := range registers {
		l.Add(l.At(from, i), r)
	}
}

// spreadState stores each word of a big-endian state in every lane.
func spreadState(l sha2.Lanes, state, to Mem) {
	for i := range 8 {
		l.Move(l.Swap(l.Broadcast(state.Offset(i*l.WordSize))), l.At(to, i))
	}
}

func sumLanes(l sha2.Lanes) {
	k := fips205.BeginSum(kernelName("sum", l), l.Count(), fmt.Sprintf(", state *[%d]byte", 8*l.WordSize))
	saved := vec.Scratch((8 + 16) * int(l.Width))
	block := sha2.Block{Lanes: l, State: l.Regs(8), Schedule: l.At(saved, 8)}
	spreadState(l, vec.Pointer("state"), saved)
	k.EachBlock(16*l.WordSize, func() {
		for offset := 0; offset < 16*l.WordSize; offset += 16 {
			storeAll(l, loadWords(l, k.Block, offset), l.At(block.Schedule, offset/l.WordSize))
		}
		loadAll(l, saved, block.State)
		block.Finish(0)
		addAll(l, saved, block.State)
		storeAll(l, block.State, saved)
	})
	l.StoreHashes(block.State, k.Hash)
	loops.End()
}

// valuePadding has, for each of the nine words from the value's start, the bits of a hash
// to keep and the bits to set. The message's length follows.
func valuePadding(n int) []uint32 {
	row := make([]uint32, 2*9, 2*9+1)
	for i := range n / 4 {
		row[2*i] = math.MaxUint32
	}
	row[2*(n/4)+1] = 1 << 31
	return append(row, messageBits(n))
}

func walkLanes(l sha2.Lanes) {
	k := fips205.BeginWalk(kernelName("walk", l), l.Count())
	padding := tableForN("valuePadding", valuePadding)
	midstate := vec.Scratch((8 + 8 + fixedWords + 1 + 16) * int(l.Width))
	started := l.At(midstate, 8) // the state after the rounds of the fixed words
	address := l.At(started, 8)  // those words, and the upper half of the next
	step := l.At(address, fixedWords)
	block := sha2.Block{Lanes: l, State: l.Regs(8), Schedule: l.At(step, 1)}
	placeAddress := func() {
		for i := range fixedWords {
			l.Move(l.Load(l.At(address, i)), l.At(block.Schedule, i))
		}
	}
	spreadState(l, k.Key, midstate)

	k.EachGroup(func() {
		storeAll(l, loadWords(l, k.Link, blockAt), address)
		rest := loadWords(l, k.Link, blockAt+16)
		l.And(vec.Splat(l.Width, uint32(0xffff0000)), rest[1], rest[1])
		storeAll(l, rest[:2], l.At(address, 4))
		placeAddress()
		loadAll(l, midstate, block.State)
		block.Rounds(0, fixedWords)
		storeAll(l, block.State, started)
		for half := range 2 {
			for i, word := range loadWords(l, k.Value, 16*half) {
				l.Move(word, block.State[4*half+i])
			}
		}

		k.EachStep(func() {
			placeAddress()
			placeValue(&block, step, padding)
			loadAll(l, started, block.State)
			block.Finish(fixedWords)
			addAll(l, midstate, block.State)
		})
		l.StoreHashes(block.State, k.Value)
	})
	loops.End()
}

// placeValue sets the rest of the schedule from the hash in the block's state, which lies
// across words by half of one. It moves the address on to the next step.
func placeValue(b *sha2.Block, step, padding Mem) {
	upper := b.Load(step)
	b.Move(b.Do(VPADDD, vec.Splat(b.Width, uint32(nextStep)), upper), step)
	for i := range 9 {
		var word VecVirtual
		switch {
		case i < 4: // Every value has these.
			word = b.State[i]
		case i < 8:
			word = b.Broadcast(padding.Offset(8 * i))
			b.And(b.State[i], word, word)
			b.Or(b.Broadcast(padding.Offset(8*i+4)), word, word)
		default:
			word = b.Broadcast(padding.Offset(8*i + 4))
		}
		b.Or(b.Do(VPSRLD, U8(16), word), upper, upper)
		b.Move(upper, b.At(b.Schedule, fixedWords+i))
		upper = b.Do(VPSLLD, U8(16), word)
	}
	b.Move(upper, b.At(b.Schedule, 14))
	b.Move(b.Broadcast(padding.Offset(8*9)), b.At(b.Schedule, 15))
}

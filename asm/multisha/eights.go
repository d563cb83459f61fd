package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/sha2"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// finishEights runs FIPS 180-4, 6.2.2, with one hash in each 32-bit lane.
func finishEights() {
	k := begin("finishEightsAVX2", "8·groups")
	saved := vec.Scratch(32 * (8 + 16))
	schedule := saved.Offset(32 * 8)
	state := vec.Y.Regs(8)
	lanes := sha2.Lanes{Hash: sha2.SHA256, Width: vec.Y}

	k.eachGroup(8, func() {
		for i, s := range state {
			VPBROADCASTD(k.state.Offset(4*i), s)
		}
		k.eachBlock(func(words, places Mem) {
			for i, s := range state {
				VMOVDQA(s, saved.Offset(32*i))
			}
			loadBlock(schedule, words, places, k.counter)
			block := sha2.Block{Lanes: lanes, State: state, Schedule: schedule}
			block.Finish(0)
			for i, s := range state {
				VPADDD(saved.Offset(32*i), s, s)
			}
		})
		lanes.StoreHashes(state, func(lane int) Mem { return k.dst.Offset(32 * lane) })
	})
	VZEROUPPER()
	RET()
}

// loadBlock sets the first 16 words of the schedule.
func loadBlock(schedule, words, places Mem, first Register) {
	counters := YMM()
	VMOVD(first, counters.AsX())
	VPBROADCASTD(counters.AsX(), counters)
	VPADDD(vec.Table("laneNumbers", []uint32{0, 1, 2, 3, 4, 5, 6, 7}), counters, counters)
	// A byte shuffle counts from the start of its 128 bits, not of its word.
	const step = 0x04040404
	starts := vec.Y.Load(vec.Table("wordStarts", []uint32{0, step, 2 * step, 3 * step, 0, step, 2 * step, 3 * step}))
	for i := range 16 {
		word, part := YMM(), YMM()
		VPBROADCASTD(places.Offset(4*i), part)
		VPOR(starts, part, part)
		VPSHUFB(part, counters, part)
		VPBROADCASTD(words.Offset(4*i), word)
		VPOR(part, word, word)
		VMOVDQA(word, schedule.Offset(32*i))
	}
}

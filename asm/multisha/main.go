// Command multisha generates the kernels that finish several SHA-256 hashes at
// once, of messages that differ in a counter alone.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run .

func main() {
	finishPairs()
	finishEights()
	emit.AMD64("internal/crypto/symmetric/multisha", "multisha")
}

// A kernel holds the arguments that both kernels take, and their two loops.
type kernel struct {
	dst, state, words, places Mem
	counter                   Register // the first of the current group
}

func begin(name, doc string) kernel {
	TEXT(name, 0, "func(dst *byte, state *[8]uint32, words, places *[32]uint32, blocks int, first uint32, groups int)")
	Doc(name+" writes "+doc+" hashes to dst, for the counters from first on. Each",
		"goes on from state through blocks (1 or 2) of words, with its counter put in by places.")
	Pragma("noescape")
	return kernel{
		vec.Pointer("dst"), vec.Pointer("state"), vec.Pointer("words"), vec.Pointer("places"),
		Load(Param("first"), GP32()),
	}
}

// eachGroup repeats body for each group of the given number of hashes.
func (k kernel) eachGroup(lanes int, body func()) {
	groups := Load(Param("groups"), GP64())
	Label("group")
	body()
	ADDQ(U32(32*lanes), k.dst.Base)
	ADDL(U8(lanes), k.counter)
	DECQ(groups)
	JNZ(LabelRef("group"))
}

// eachBlock repeats body for each block, with its words and places.
func (k kernel) eachBlock(body func(words, places Mem)) {
	blocks := Load(Param("blocks"), GP64())
	at := GP64()
	XORQ(at, at)
	Label("block")
	body(k.words.Idx(at, 1), k.places.Idx(at, 1))
	ADDQ(U8(64), at)
	DECQ(blocks)
	JNZ(LabelRef("block"))
}

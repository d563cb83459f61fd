// Package fips205 holds what the generators of SLH-DSA's kernels share: the layout of
// their arguments, and their loops. internal/crypto/scheme/slhdsa describes both kinds
// of kernel, walk and sum.
package fips205

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// Folder is where the kernels go.
const Folder = "internal/crypto/scheme/slhdsa"

// A link is an address and then a node.
const (
	ValueAt  = 32
	NodeSize = 32
	linkSize = ValueAt + NodeSize
)

// A Walk is a kernel that iterates F.
type Walk struct {
	// Key is what stands for PK.seed: the big-endian state of SHA-256 after it, or the seed itself.
	Key   Mem
	links Mem
	lanes int
}

// BeginWalk starts a kernel that takes its links in groups of lanes.
func BeginWalk(name string, lanes int) Walk {
	loops.Kernel(name, "func(links *byte, groups, steps, n int, key *[32]byte)", fmt.Sprintf("is walkGeneric, for %d·groups links.", lanes))
	return Walk{vec.Pointer("key"), vec.Pointer("links"), lanes}
}

// Link returns a lane's link in the current group.
func (w Walk) Link(lane int) Mem { return w.links.Offset(lane * linkSize) }

// Value returns that link's value.
func (w Walk) Value(lane int) Mem { return w.Link(lane).Offset(ValueAt) }

// EachGroup repeats body for each group of links.
func (w Walk) EachGroup(body func()) {
	repeat("groups", func() {
		body()
		ADDQ(U32(w.lanes*linkSize), w.links.Base)
	})
}

// EachStep repeats body for each step along the chains.
func (Walk) EachStep(body func()) { repeat("steps", body) }

// A Sum is a kernel that hashes a padded message in each lane.
type Sum struct{ dst, messages, offsets Mem }

// BeginSum starts a kernel. more has its further parameters, after a comma.
func BeginSum(name string, lanes int, more string) Sum {
	loops.Kernel(name, "func(dst *[16][32]byte, messages *byte, count, stride, blocks int"+more+")",
		fmt.Sprintf("hashes count padded messages, or the first %d. It writes that many hashes.", lanes))
	s := Sum{vec.Pointer("dst"), vec.Pointer("messages"), AllocLocal(8 * lanes)}
	count, stride, offset := Load(Param("count"), GP64()), Load(Param("stride"), GP64()), GP64()
	XORQ(offset, offset)
	for lane := range lanes {
		if lane > 0 { // A lane that has no message repeats the last.
			next := GP64()
			LEAQ(Mem{Base: offset, Index: stride, Scale: 1}, next)
			CMPQ(count, U8(lane))
			CMOVQGT(next, offset)
		}
		MOVQ(offset, s.offsets.Offset(8*lane))
	}
	return s
}

// Block returns a lane's current block.
func (s Sum) Block(lane int) Mem {
	offset := GP64()
	MOVQ(s.offsets.Offset(8*lane), offset)
	return s.messages.Idx(offset, 1)
}

// Hash returns where a lane's hash goes.
func (s Sum) Hash(lane int) Mem { return s.dst.Offset(lane * NodeSize) }

// EachBlock repeats body for each block of the messages.
func (s Sum) EachBlock(size int, body func()) {
	repeat("blocks", func() {
		body()
		ADDQ(U32(size), s.messages.Base)
	})
}

// repeat runs body as often as a parameter says, which is at least once.
func repeat(parameter string, body func()) {
	left := Load(Param(parameter), GP64())
	Label(parameter)
	body()
	DECQ(left)
	JNZ(LabelRef(parameter))
}

// Command x25519 generates the constant-time look-up in X25519's table of
// multiples. The arithmetic comes from asm/field.
package main

import (
	. "github.com/mmcloughlin/avo/build"

	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run .

// A row has this many entries, each of three elements. An element fills a register.
const entries, parts = 17, 3

func main() {
	const w = vec.Y
	loops.Kernel("lookupAVX2", "func(dst, row *uint64, index uint64)", "equals lookupGeneric.")
	row, remaining := vec.Pointer("row"), w.Reg()
	VMOVQ(Load(Param("index"), GP64()), remaining.AsX())
	VPBROADCASTQ(remaining.AsX(), remaining)
	zero, one := w.Load(vec.Splat(w, uint64(0))), w.Load(vec.Splat(w, uint64(1)))
	found := w.Regs(parts)
	for entry := range entries {
		mask := w.Reg()
		VPCMPEQQ(zero, remaining, mask)
		VPSUBQ(one, remaining, remaining)
		for i := range found {
			part := row.Offset((entry*parts + i) * int(w))
			if entry == 0 {
				w.And(part, mask, found[i])
				continue
			}
			masked := w.Reg()
			w.And(part, mask, masked)
			w.Or(masked, found[i], found[i])
		}
	}
	dst := vec.Pointer("dst")
	for i := range found {
		w.Move(found[i], dst.Offset(i*int(w)))
	}
	loops.End()
	emit.AMD64("internal/crypto/scheme/x25519", "lookup")
}

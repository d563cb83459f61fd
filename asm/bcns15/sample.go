package main

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

const (
	batch    = 64
	drawSize = 24
	// flip makes the signed order of bytes their unsigned order.
	flip = 0x80
)

// An entry of the table has its most significant byte first.
type entry []byte

// key returns how many bytes of 0xff the entry starts with, and the byte after them.
func (e entry) key() (ones int, next byte) {
	for ones < drawSize-1 && e[ones] == 0xff {
		ones++
	}
	return ones, e[ones]
}

func readTable() []entry {
	text, err := os.ReadFile(filepath.Join("..", "..", destination, "cdf.hex"))
	if err != nil {
		log.Fatal(err)
	}
	var table []entry
	for line := range strings.FieldsSeq(string(text)) {
		e, err := hex.DecodeString(line)
		if err != nil {
			log.Fatal(err)
		}
		if ones, _ := entry(e).key(); len(table) > 0 && bytes.HasPrefix(table[len(table)-1], e[:ones+1]) {
			log.Fatalf("the entry %s has the key of the one before it", line)
		}
		table = append(table, e)
	}
	return table
}

// A sampler works on one draw in each byte lane. Plane i has byte i of every
// draw, most significant first, and flipped.
type sampler struct {
	w      vec.Width
	table  []entry
	planes Mem
}

func (s sampler) plane(i int) Mem { return s.planes.Offset(i * int(s.w)) }

func (s sampler) splat(b byte) Mem { return vec.Splat(s.w, b) }

// sample compares each draw in full with one entry, not with all 52. No two entries
// have the same key (see entry.key), so counting the keys below a draw's decides
// every comparison but one. That entry is looked up within registers,
// which takes the same time for every index.
func sample(w vec.Width, table []entry) {
	loops.Kernel("sample"+w.Suffix(), "func(dst *[256]byte, uniform *[1544]byte)", "is sampleGeneric.")
	dst := vec.Pointer("dst")
	signs := vec.Pointer("uniform")
	draws := vec.Pointer("uniform").Offset(batch / 8)
	s := sampler{w, table, vec.Scratch(drawSize * int(w))}
	loops.Repeat("next", batch/int(w), func() {
		s.slice(draws)
		m := s.countKeys()
		VPSUBB(s.reaches(m), m, m)
		s.applySigns(m, signs)
		w.Move(m, s.planes)
		for i := range 4 {
			wide := w.Reg()
			VPMOVSXBD(s.planes.Offset(i*int(w)/4), wide)
			w.Move(wide, dst.Offset(i*int(w)))
		}
	}, loops.Over(dst, 4*w), loops.Over(signs, w/8), loops.Over(draws, drawSize*w))
	loops.End()
}

// slice fills the planes, eight at a time. Each 16 bytes of a register take 16 draws.
func (s sampler) slice(draws Mem) {
	for word := range drawSize / 8 {
		// The last word is read as the high half of 16 bytes, to stay within its draw.
		row := func(i int) VecVirtual {
			r := s.w.Reg()
			at := draws.Offset(i*drawSize + 8*min(word, 1))
			if s.w == vec.Y {
				VBROADCASTI128(at, r)
				VINSERTI128(U8(1), at.Offset(16*drawSize), r, r)
				return r
			}
			VBROADCASTI32X4(at, r)
			for block := 1; block < 4; block++ {
				VINSERTI32X4(U8(block), at.Offset(16*drawSize*block), r, r)
			}
			return r
		}
		pairs := s.w.Regs(8)
		for i, pair := range pairs {
			if word < 2 {
				VPUNPCKLBW(row(2*i+1), row(2*i), pair)
			} else {
				VPUNPCKHBW(row(2*i+1), row(2*i), pair)
			}
		}
		for i, plane := range s.interleave(pairs) {
			s.w.Xor(s.splat(flip), plane, plane)
			s.w.Move(plane, s.plane(drawSize-1-8*word-i))
		}
	}
}

// interleave transposes 8, 4 or 2 registers, as rows of that many elements.
func (s sampler) interleave(rows []VecVirtual) []VecVirtual {
	if len(rows) == 1 {
		return rows
	}
	unpack := map[int][2]func(...Op){
		8: {VPUNPCKLWD, VPUNPCKHWD}, 4: {VPUNPCKLDQ, VPUNPCKHDQ}, 2: {VPUNPCKLQDQ, VPUNPCKHQDQ},
	}[len(rows)]
	low, high := s.w.Regs(len(rows)/2), s.w.Regs(len(rows)/2)
	for i := range low {
		unpack[0](rows[2*i+1], rows[2*i], low[i])
		unpack[1](rows[2*i+1], rows[2*i], high[i])
	}
	return slices.Concat(s.interleave(low), s.interleave(high))
}

// greater returns −1 in each lane where a > b, as signed bytes, and otherwise 0.
func (s sampler) greater(a VecVirtual, b Op) VecVirtual {
	r := s.w.Reg()
	if s.w == vec.Z {
		mask := K()
		VPCMPGTB(b, a, mask)
		VPMOVM2B(mask, r)
	} else {
		VPCMPGTB(b, a, r)
	}
	return r
}

// countKeys returns how many entries have a key below each draw's.
func (s sampler) countKeys() VecVirtual {
	count := s.w.Load(s.splat(0))
	least := s.w.Load(s.splat(0xff ^ flip))
	for i := range drawSize {
		// next is byte i where all before it are 0xff, and elsewhere the least byte.
		next := s.greater(least, s.splat(0xfe^flip))
		s.w.Xor(s.splat(flip), next, next)
		VPMINSB(s.plane(i), next, next)
		VPMINSB(s.plane(i), least, least)
		for _, e := range s.table {
			if ones, b := e.key(); ones == i && b != 0xff {
				VPSUBB(s.greater(next, s.splat(b^flip)), count, count)
			}
		}
	}
	return count
}

// reaches returns −1 in each lane whose draw is at least the entry at index.
func (s sampler) reaches(index VecVirtual) VecVirtual {
	lookUp := s.lookUpByPermutation
	if s.w == vec.Y {
		lookUp = s.lookUpByShuffles
	}
	entryByte := lookUp(index)
	soFar := s.w.Load(s.splat(0xff))
	for i := drawSize - 1; i >= 0; i-- {
		// A difference of 0 is greater than −1, but not than 0: so it changes nothing.
		difference := s.w.Load(s.plane(i))
		VPSUBSB(entryByte(i), difference, difference)
		soFar = s.greater(difference, soFar)
	}
	return soFar
}

// column returns byte i of each entry, XORed with mask, in 64 bytes.
func (s sampler) column(i int, mask byte) []byte {
	column := make([]byte, 64)
	for k, e := range s.table {
		column[k] = e[i] ^ mask
	}
	return column
}

// lookUpByPermutation returns a function that gives byte i, flipped, of the entry at index.
func (s sampler) lookUpByPermutation(index VecVirtual) func(i int) VecVirtual {
	return func(i int) VecVirtual {
		r := s.w.Reg()
		VPERMB(vec.Table(fmt.Sprintf("entryByte%d", i), s.column(i, flip)), index, r)
		return r
	}
}

// lookUpByShuffles does the same from 16 entries at a time. It looks up the
// complement, so that a run of entries with 0xff in that byte needs no shuffle.
func (s sampler) lookUpByShuffles(index VecVirtual) func(i int) VecVirtual {
	indexes := s.w.Regs(4)
	for run, within := range indexes { // An index outside the run gets its top bit set, and finds 0.
		VPSUBB(s.splat(byte(16*run)), index, within)
		VPADDUSB(s.splat(0x80-16), within, within)
	}
	return func(i int) VecVirtual {
		r := s.w.Load(s.splat(0xff ^ flip))
		for run, within := range indexes {
			if part := s.column(i, 0xff)[16*run:][:16]; slices.Max(part) > 0 {
				found := s.w.Reg()
				VBROADCASTI128(vec.Table(fmt.Sprintf("entryByte%dRun%d", i, run), part), found)
				VPSHUFB(within, found, found)
				VPXOR(found, r, r)
			}
		}
		return r
	}
}

// applySigns negates each lane whose bit at signs is 0.
func (s sampler) applySigns(m VecVirtual, signs Mem) {
	negate := s.w.Reg()
	if s.w == vec.Z {
		mask := K()
		KMOVQ(signs, mask)
		KNOTQ(mask, mask)
		VPMOVM2B(mask, negate)
	} else {
		VPBROADCASTD(signs, negate)
		VPSHUFB(vec.Tabulate(s.w, "signBytes", func(i int) uint8 { return uint8(i / 8) }), negate, negate)
		VPAND(vec.Splat[uint64](s.w, 0x8040201008040201), negate, negate)
		VPCMPEQB(s.splat(0), negate, negate)
	}
	s.w.Xor(negate, m, m)
	VPSUBB(negate, m, m)
}

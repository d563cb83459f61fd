package main

import (
	"encoding/binary"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/fips205"
	"github.com/keyrace/keyrace/asm/internal/sha2"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// streamCount hashes are interleaved, because SHA256RNDS2 takes four cycles on Zen, where
// one can start in every cycle. Their schedules do not fit the registers beside their states.
const streamCount = 4

const x = vec.X

// A stream is one hash under the SHA instructions. A quad is four words of its schedule,
// the first of them lowest. The names of other registers list their words from the top down.
type stream struct {
	abef, cdgh VecVirtual
	newest     VecVirtual // the last quad that was computed
	memory     Mem
}

// The 16-byte slots of a stream's memory.
const (
	quadSlots = 0 // four, for the quads that are still needed
	savedSlot = 4 // two: the state before the block in a sum, and after the first quad in a walk
	mixedSlot = 6 // in a walk, what SHA256MSG1 makes of the first two quads
	stepSlot  = 7 // in a walk, the bytes of the address in the second quad
	slots     = 8
)

func newStreams(count int, memory Mem) []*stream {
	var streams []*stream
	for i := range count {
		streams = append(streams, &stream{abef: XMM(), cdgh: XMM(), memory: memory.Offset(16 * slots * i)})
	}
	return streams
}

func (s *stream) slot(i int) Mem { return s.memory.Offset(16 * i) }

func (s *stream) quad(i int) Mem { return s.slot(quadSlots + i%4) }

// setQuad gives the stream its next quad.
func (s *stream) setQuad(i int, words VecVirtual) {
	s.newest = words
	if i < 14 { // The last two are needed only while they are the newest.
		VMOVDQA(words, s.quad(i))
	}
}

// mix returns the part of a quad that the oldest two give.
func (s *stream) mix(i int) VecVirtual {
	words := x.Load(s.quad(i - 4))
	SHA256MSG1(s.quad(i-3), words)
	return words
}

// extend completes a quad from what mix gives.
func (s *stream) extend(i int, words VecVirtual) {
	VPADDD(x.Do(VPALIGNR, U8(4), s.quad(i-2), s.newest), words, words)
	SHA256MSG2(s.newest, words)
	s.setQuad(i, words)
}

// rounds runs the four rounds of quad i.
func (s *stream) rounds(i int, words Op) {
	VPADDD(sha2.SHA256.Constants().Offset(16*i), words, X0)
	SHA256RNDS2(X0, s.abef, s.cdgh)
	VPSHUFD(U8(0x0e), X0, X0)
	SHA256RNDS2(X0, s.cdgh, s.abef)
}

// finish runs the rounds from a quad on, the streams in turn. The first four quads must be
// set. fifth returns what mix would for the next.
func finish(streams []*stream, from int, fifth func(*stream) VecVirtual) {
	for i := from; i < 16; i++ {
		for _, s := range streams {
			if i < 3 {
				s.rounds(i, x.Load(s.quad(i)))
				continue
			}
			s.rounds(i, s.newest)
			if i == 3 {
				s.extend(i+1, fifth(s))
			} else if i < 15 {
				s.extend(i+1, s.mix(i+1))
			}
		}
	}
}

func (s *stream) store(to Mem) {
	VMOVDQA(s.abef, to)
	VMOVDQA(s.cdgh, to.Offset(16))
}

func (s *stream) load(from Mem) {
	VMOVDQA(from, s.abef)
	VMOVDQA(from.Offset(16), s.cdgh)
}

func (s *stream) add(from Mem) {
	VPADDD(from, s.abef, s.abef)
	VPADDD(from.Offset(16), s.cdgh, s.cdgh)
}

func reverse(bytes Op) VecVirtual {
	return x.Do(VPSHUFB, vec.Tabulate(x, "reverse", func(i int) uint8 { return uint8(15 - i) }), bytes)
}

// readHash sets the state from 32 bytes.
func (s *stream) readHash(from Mem) {
	abcd, efgh := reverse(x.Load(from)), reverse(x.Load(from.Offset(16)))
	VPUNPCKHQDQ(abcd, efgh, s.abef)
	VPUNPCKLQDQ(abcd, efgh, s.cdgh)
}

// halves returns the state as two numbers, whose top bytes come first in the hash.
func (s *stream) halves() (abcd, efgh VecVirtual) {
	return x.Do(VPUNPCKHQDQ, s.abef, s.cdgh), x.Do(VPUNPCKLQDQ, s.abef, s.cdgh)
}

func (s *stream) writeHash(to Mem) {
	abcd, efgh := s.halves()
	VMOVDQU(reverse(abcd), to)
	VMOVDQU(reverse(efgh), to.Offset(16))
}

func loadQuad(from Mem) VecVirtual {
	return sha2.Lanes{Hash: sha2.SHA256, Width: x}.Swap(x.Load(from))
}

func sumStreams(name string, count int) {
	k := fips205.BeginSum(name, count, ", state *[32]byte")
	streams := newStreams(count, vec.Scratch(16*slots*count))
	state := vec.Pointer("state")
	for _, s := range streams {
		s.readHash(state)
	}
	k.EachBlock(64, func() {
		for lane, s := range streams {
			s.store(s.slot(savedSlot))
			block := k.Block(lane)
			for i := range 4 {
				s.setQuad(i, loadQuad(block.Offset(16*i)))
			}
		}
		finish(streams, 0, func(s *stream) VecVirtual { return s.mix(4) })
		for _, s := range streams {
			s.add(s.slot(savedSlot))
		}
	})
	for lane, s := range streams {
		s.writeHash(k.Hash(lane))
	}
	RET()
}

// windows has, for quads 1 to 3 of F's block, the byte of the hash at the top of the
// register from which the quad is shuffled.
var windows = [4]int{1: 0, 2: 32 - addressSize, 3: 16}

// valueShuffles has, for each of those quads, the shuffle that picks its bytes of the value,
// and then its bytes of padding.
func valueShuffles(n int) []uint32 {
	var row []uint32
	for quad := 1; quad < 4; quad++ {
		var shuffle, padding [16]byte
		for i := range 16 {
			inValue := 16*quad + i - addressSize
			shuffle[i] = 0x80 // for none
			if 0 <= inValue && inValue < n {
				shuffle[i] = byte(15 - (inValue - windows[quad]))
			} else if inValue == n {
				padding[i] = 0x80
			}
		}
		if quad == 3 {
			binary.BigEndian.PutUint32(padding[12:], messageBits(n))
		}
		for _, bytes := range [][16]byte{shuffle, padding} {
			for i := range 4 {
				row = append(row, binary.BigEndian.Uint32(bytes[4*i:]))
			}
		}
	}
	return row
}

// startChain runs the first quad of a link's address, and leaves its value in the state.
func (s *stream) startChain(link, midstate Mem) {
	first := loadQuad(link.Offset(blockAt))
	s.load(midstate)
	s.rounds(0, first)
	s.store(s.slot(savedSlot))
	second := loadQuad(link.Offset(blockAt + 16))
	VPAND(vec.Table("addressBytes", []uint32{0xffffffff, 0xffff0000, 0, 0}), second, second)
	VMOVDQA(second, s.slot(stepSlot))
	SHA256MSG1(second, first) // It reads only the lowest word of the second quad.
	VMOVDQA(first, s.slot(mixedSlot))
	s.readHash(link.Offset(fips205.ValueAt))
}

// startStep sets quads 1 to 3 from the hash in the state, runs the first of them, and moves
// the address on.
func (s *stream) startStep(shuffles Mem) {
	abcd, efgh := s.halves()
	address := x.Load(s.slot(stepSlot))
	s.load(s.slot(savedSlot))
	place := func(quad int, window, others Op) {
		words := x.Do(VPSHUFB, shuffles.Offset(32*(quad-1)), window)
		VPOR(others, words, words)
		s.setQuad(quad, words)
	}
	place(1, abcd, address)
	s.rounds(1, s.newest)
	VMOVDQA(x.Do(VPADDD, vec.Table("nextStep", []uint32{0, nextStep, 0, 0}), address), s.slot(stepSlot))
	place(2, x.Do(VPALIGNR, U8(16-windows[2]), efgh, abcd), shuffles.Offset(32+16))
	place(3, efgh, shuffles.Offset(64+16))
}

func walkStreams() {
	k := fips205.BeginWalk("walkFourSHA", streamCount)
	shuffles := tableForN("valueShuffles", valueShuffles)
	midstate := vec.Scratch(32 + 16*slots*streamCount)
	streams := newStreams(streamCount, midstate.Offset(32))
	streams[0].readHash(k.Key)
	streams[0].store(midstate)
	k.EachGroup(func() {
		for lane, s := range streams {
			s.startChain(k.Link(lane), midstate)
		}
		k.EachStep(func() {
			for _, s := range streams {
				s.startStep(shuffles)
			}
			finish(streams, 2, func(s *stream) VecVirtual { return x.Load(s.slot(mixedSlot)) })
			for _, s := range streams {
				s.add(midstate)
			}
		})
		for lane, s := range streams {
			s.writeHash(k.Value(lane))
		}
	})
	RET()
}

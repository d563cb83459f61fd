//go:build !purego

package multisha

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// finalBlocks is the padded last one or two blocks of the messages, in the form
// that the kernels take.
type finalBlocks struct {
	// words has zeros in place of the counter.
	words [32]uint32
	// places is a byte shuffle that spreads a counter over words: each byte
	// names a byte of the counter, or has its top bit set for none.
	places [32]uint32
	blocks int
}

// set pads the part of prefix that follows its whole blocks (FIPS 180-4, 5.1.1).
func (e *finalBlocks) set(prefix []byte, counter Counter) {
	const (
		paddingStart = 0x80
		lengthSize   = 8
		none         = 0x80 // in places: no byte of the counter goes here
	)
	var padded [2 * sha256.BlockSize]byte
	tail := prefix[len(prefix)&^(sha256.BlockSize-1):]
	copy(padded[:], tail)
	end := len(tail) + counter.size
	padded[end] = paddingStart
	e.blocks = (end+lengthSize)/sha256.BlockSize + 1
	messageBits := 8 * uint64(len(prefix)+counter.size)
	binary.BigEndian.PutUint64(padded[e.blocks*sha256.BlockSize-lengthSize:], messageBits)
	for i := range 16 * e.blocks {
		e.words[i] = binary.BigEndian.Uint32(padded[4*i:])
		e.places[i] = none * 0x01010101
	}
	for i := range counter.size {
		at := len(tail) + i
		shift := 24 - 8*(at%4) // Words are big-endian.
		e.places[at/4] &^= none << shift
		e.places[at/4] |= uint32(i^counter.flip) << shift
	}
}

// initial is the state of SHA-256 before any block (FIPS 180-4, 5.3.3).
var initial = [8]uint32{
	0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
}

func sum256(dst, prefix []byte, counter Counter, first uint32) {
	if !cpu.AVX2 {
		sum256Generic(dst, prefix, counter, first)
		return
	}
	state := initial
	if len(prefix) >= sha256.BlockSize {
		saved := save(prefix)
		for i := range state {
			state[i] = binary.BigEndian.Uint32(saved[savedTagSize+4*i:])
		}
	}
	var e finalBlocks
	e.set(prefix, counter)

	finish := func(dst *byte, first uint32, groups int) {
		if cpu.SHA {
			finishPairsSHA(dst, &state, &e.words, &e.places, e.blocks, first, groups)
		} else {
			finishEightsAVX2(dst, &state, &e.words, &e.places, e.blocks, first, groups)
		}
	}
	whole := len(dst) &^ (8*Size - 1)
	groups := whole / (8 * Size)
	if cpu.SHA {
		whole = len(dst) &^ (2*Size - 1)
		groups = whole / (2 * Size)
	}
	if groups > 0 {
		finish(&dst[0], first, groups)
	}
	if whole < len(dst) {
		var last [8 * Size]byte
		finish(&last[0], first+uint32(whole/Size), 1)
		copy(dst[whole:], last[:])
	}
}

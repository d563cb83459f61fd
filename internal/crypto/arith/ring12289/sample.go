package ring12289

import (
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

const (
	// GroupSize is the number of bytes that the sampler takes at a time.
	GroupSize = 32
	// GroupsEnd is the number of entries from which it goes word by word instead.
	GroupsEnd = N - GroupSize/2
)

// A Sampler makes a uniform polynomial, in [0, Q), from a public stream of 16-bit
// little-endian words. It takes variable time.
type Sampler struct {
	// Low14 keeps the low 14 bits of a word if they are below Q, which drops 25 %.
	// Otherwise a word is kept if it is below 5Q, which drops 6 %.
	Low14 bool
	// Lanes goes through each group in the order 0–3, 8–11, 4–7, 12–15.
	Lanes bool
	// Cap, if set, is the highest level whose kernel may run.
	Cap cpu.Level
}

// Sample goes on filling p, which has filled entries, from stream. It returns the
// new number of entries, and what it has not read of the stream: while p is not
// full, that is less than a group.
func (s Sampler) Sample(p *Poly, filled int, stream []byte) (nowFilled int, rest []byte) {
	if s.Cap != cpu.LevelGeneric {
		filled, stream = s.sampleGroups(p, filled, stream)
	}
	second, third := 8, 16
	if s.Lanes {
		second, third = third, second
	}
	for filled < GroupsEnd && len(stream) >= GroupSize {
		filled = s.appendGroup(p, filled, &[4]uint64{
			binary.LittleEndian.Uint64(stream), binary.LittleEndian.Uint64(stream[second:]),
			binary.LittleEndian.Uint64(stream[third:]), binary.LittleEndian.Uint64(stream[24:]),
		})
		stream = stream[GroupSize:]
	}
	for filled >= GroupsEnd && filled < N && len(stream) >= 2 {
		word := binary.LittleEndian.Uint16(stream)
		stream = stream[2:]
		if s.Low14 {
			filled = appendLow14(p, filled, word)
		} else {
			filled = appendWhole(p, filled, word)
		}
	}
	return filled, stream
}

func (s Sampler) appendGroup(p *Poly, filled int, group *[4]uint64) int {
	if s.Low14 {
		for _, x := range group {
			filled = appendLow14(p, filled, uint16(x))
			filled = appendLow14(p, filled, uint16(x>>16))
			filled = appendLow14(p, filled, uint16(x>>32))
			filled = appendLow14(p, filled, uint16(x>>48))
		}
		return filled
	}
	for _, x := range group {
		filled = appendWhole(p, filled, uint16(x))
		filled = appendWhole(p, filled, uint16(x>>16))
		filled = appendWhole(p, filled, uint16(x>>32))
		filled = appendWhole(p, filled, uint16(x>>48))
	}
	return filled
}

// appendLow14 and appendWhole store a word in any case, and count it if it is to be
// kept: a branch would be mispredicted for most of the words that are dropped.
func appendLow14(p *Poly, filled int, word uint16) int {
	p[uint(filled)%N] = int16(word & entryMask)
	return filled + int((uint32(word&entryMask)-Q)>>31)
}

func appendWhole(p *Poly, filled int, word uint16) int {
	p[uint(filled)%N] = int16(word % Q)
	return filled + int((uint32(word)-5*Q)>>31)
}

// SHAKE fills p from the SHAKE128 stream of seed.
func (s Sampler) SHAKE(p *Poly, seed *[32]byte) {
	const (
		rate         = keccak.Rate128
		fewestBlocks = (2*N + rate - 1) / rate
	)
	var state keccak.State
	var buffer [fewestBlocks * rate]byte
	message := append(buffer[:0], seed[:]...)
	state.Absorb(keccak.SHAKE128.Pad(message))
	squeeze := func(block *[rate]byte) {
		state.Permute()
		for i := 0; i < rate/8; i += 3 {
			binary.LittleEndian.PutUint64(block[8*i:], state[i])
			binary.LittleEndian.PutUint64(block[8*i+8:], state[i+1])
			binary.LittleEndian.PutUint64(block[8*i+16:], state[i+2])
		}
	}
	for at := 0; at < len(buffer); at += rate {
		squeeze((*[rate]byte)(buffer[at:]))
	}
	filled, rest := s.Sample(p, 0, buffer[:])
	for filled < N {
		kept := copy(buffer[:], rest)
		squeeze((*[rate]byte)(buffer[kept:]))
		filled, rest = s.Sample(p, filled, buffer[:kept+rate])
	}
}

package lwe

import "encoding/binary"

// Eight entries of 15 bits fill 15 bytes: 60 bits of one word and 60 of another,
// which overlap in the eighth byte.
const (
	group15 = 15
	mask15  = 1<<15 - 1
)

// Pack15 writes a multiple of 8 entries mod 2^15 to dst, most significant bit first.
func Pack15(dst []byte, entries []uint16) {
	four := func(e *[4]uint16) uint64 {
		return uint64(e[0]&mask15)<<45 | uint64(e[1]&mask15)<<30 | uint64(e[2]&mask15)<<15 | uint64(e[3]&mask15)
	}
	for len(entries) >= 8 {
		high := four((*[4]uint16)(entries))
		low := four((*[4]uint16)(entries[4:]))
		group := (*[group15]byte)(dst)
		binary.BigEndian.PutUint64(group[:], high<<4)
		binary.BigEndian.PutUint64(group[7:], high<<60|low)
		dst, entries = dst[group15:], entries[8:]
	}
}

// Unpack15 undoes [Pack15], mod 2^15: the top bit of each entry is arbitrary.
func Unpack15(entries []uint16, src []byte) {
	for len(entries) >= 8 {
		group := (*[group15]byte)(src)
		e := (*[8]uint16)(entries)
		high := binary.BigEndian.Uint64(group[:])
		low := binary.BigEndian.Uint64(group[7:])
		e[0], e[1], e[2], e[3] = uint16(high>>49), uint16(high>>34), uint16(high>>19), uint16(high>>4)
		e[4], e[5], e[6], e[7] = uint16(low>>45), uint16(low>>30), uint16(low>>15), uint16(low)
		entries, src = entries[8:], src[group15:]
	}
}

// Pack16 writes a multiple of 4 entries to dst, most significant bit first.
func Pack16(dst []byte, entries []uint16) {
	for len(entries) >= 4 {
		word := uint64(entries[0]) | uint64(entries[1])<<16 | uint64(entries[2])<<32 | uint64(entries[3])<<48
		binary.LittleEndian.PutUint64(dst, swapBytePairs(word))
		dst, entries = dst[8:], entries[4:]
	}
}

// Unpack16 undoes [Pack16].
func Unpack16(entries []uint16, src []byte) {
	for len(entries) >= 4 {
		storeFour(entries, swapBytePairs(binary.LittleEndian.Uint64(src)))
		entries, src = entries[4:], src[8:]
	}
}

// LittleEndian reads a multiple of 4 entries from src, each with its low byte first.
func LittleEndian(entries []uint16, src []byte) {
	for len(entries) >= 4 {
		storeFour(entries, binary.LittleEndian.Uint64(src))
		entries, src = entries[4:], src[8:]
	}
}

func swapBytePairs(word uint64) uint64 {
	const lowBytes = 0x00ff00ff00ff00ff
	return (word&lowBytes)<<8 | (word>>8)&lowBytes
}

// storeFour sets the first four entries from a word, lowest first. On a little-endian
// machine it compiles to one store.
func storeFour(entries []uint16, word uint64) {
	e := (*[4]uint16)(entries)
	e[0], e[1], e[2], e[3] = uint16(word), uint16(word>>16), uint16(word>>32), uint16(word>>48)
}

//go:build !purego

package slhdsa

import (
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// Sixteen lanes of AVX-512 come before the SHA instructions. That follows the published
// costs of the instructions, not a measurement.

// laneBits returns log₂ of the number of links that walk takes at once.
func (h *hasher) laneBits() int {
	switch {
	case h.shake && cpu.AVX512:
		return 3
	case h.shake:
		return 2
	case cpu.AVX512:
		return 4
	case cpu.SHA:
		return 2
	}
	return 3
}

func (h *hasher) lanes() int { return 1 << h.laneBits() }

func (h *hasher) walk(links []link, steps int) {
	if !cpu.AVX2 || len(links) == 0 {
		h.walkGeneric(links, steps)
		return
	}
	bits := h.laneBits()
	groups := (len(links)-1)>>bits + 1
	first := &links[:groups<<bits][0].address[0]
	switch {
	case h.shake && cpu.AVX512:
		walkSHAKEAVX512(first, groups, steps, h.n, &h.seed)
	case h.shake:
		walkSHAKEAVX2(first, groups, steps, h.n, &h.seed)
	case cpu.AVX512:
		walkSHA256AVX512(first, groups, steps, h.n, h.sha2.state256())
	case cpu.SHA:
		walkFourSHA(first, groups, steps, h.n, h.sha2.state256())
	default:
		walkSHA256AVX2(first, groups, steps, h.n, h.sha2.state256())
	}
}

func (m *midstates) state256() *[sha256.Size]byte { return (*[sha256.Size]byte)(m.sha256[tagSize:]) }
func (m *midstates) state512() *[sha512.Size]byte { return (*[sha512.Size]byte)(m.sha512[tagSize:]) }

func (h *hasher) sum(dst []node, b *batch) {
	// One hash alone is faster in the integer unit than in a lane.
	needsLanes := h.shake || h.usesSHA512() || !cpu.SHA
	if !cpu.AVX2 || len(dst) == 1 && needsLanes {
		h.sumGeneric(dst, b)
		return
	}
	start, blocks := h.pad(b, len(dst))
	var hashes [maxLanes]node
	for first := 0; first < len(dst); {
		lanes := h.sumGroup(&hashes, &b.record(first)[start], len(dst)-first, b.stride, blocks)
		first += copy(dst[first:], hashes[:lanes])
	}
}

// sumGroup hashes the first of count messages, with the kernel that suits that number.
// It returns the kernel's lanes.
func (h *hasher) sumGroup(dst *[maxLanes]node, messages *byte, count, stride, blocks int) int {
	switch {
	case h.shake && cpu.AVX512:
		sumSHAKEAVX512(dst, messages, count, stride, blocks)
		return 8
	case h.shake:
		sumSHAKEAVX2(dst, messages, count, stride, blocks)
		return 4
	case h.usesSHA512() && cpu.AVX512:
		sumSHA512AVX512(dst, messages, count, stride, blocks, h.sha2.state512())
		return 8
	case h.usesSHA512():
		sumSHA512AVX2(dst, messages, count, stride, blocks, h.sha2.state512())
		return 4
	case cpu.SHA && count == 1:
		sumOneSHA(dst, messages, count, stride, blocks, h.sha2.state256())
		return 1
	case cpu.SHA && (count <= 4 || !cpu.AVX512):
		sumFourSHA(dst, messages, count, stride, blocks, h.sha2.state256())
		return 4
	case cpu.AVX512:
		sumSHA256AVX512(dst, messages, count, stride, blocks, h.sha2.state256())
		return 16
	}
	sumSHA256AVX2(dst, messages, count, stride, blocks, h.sha2.state256())
	return 8
}

// pad makes whole messages of the first count records. It returns where in its record
// each begins, and its number of blocks.
func (h *hasher) pad(b *batch, count int) (start, blocks int) {
	switch {
	case h.shake:
		return addressAt - h.n, h.padSHAKE(b, count)
	case h.usesSHA512():
		return sha2At, padSHA2(b, count, 7)
	}
	return sha2At, padSHA2(b, count, 6)
}

func (h *hasher) padSHAKE(b *batch, count int) (blocks int) {
	var size int
	for i := range count {
		size = len(h.shakeMessage(b, i))
	}
	for ; size > 0; size -= keccak.Rate256 {
		blocks++
	}
	return blocks
}

// padSHA2 pads for blocks of 2^blockBits bytes (FIPS 180-4, 5.1).
func padSHA2(b *batch, count, blockBits int) (blocks int) {
	blockSize := 1 << blockBits
	size := compressedSize + b.size
	lengthSize := blockSize >> 3
	blocks = (size+lengthSize)>>blockBits + 1
	for i := range count {
		padding := b.record(i)[sha2At+size : sha2At+blocks<<blockBits]
		clear(padding)
		padding[0] = 0x80
		binary.BigEndian.PutUint64(padding[len(padding)-8:], uint64(8*(blockSize+size))) // The block of PK.seed counts.
	}
	return blocks
}

// Package aesctr makes bulk pseudorandom bytes with AES: the encryptions of
// given blocks, or of a counter.
//
// With AES-NI it allocates nothing and keeps 8 to 32 blocks in flight. Elsewhere
// it uses crypto/aes, which is constant-time only where the CPU has AES
// instructions.
package aesctr

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
)

// BlockSize is the size of an AES block, in bytes.
const BlockSize = aes.BlockSize

// A Schedule holds the round keys: 11 for AES-128, 15 for AES-256.
type Schedule = [15][BlockSize]byte

// A Key is an expanded AES key. Call Init128 or Init256 first; after that it is
// safe to share between goroutines. It can live on the stack.
type Key struct {
	schedule Schedule
	rounds   int
	portable cipher.Block // nil where the kernels run
}

// Init128 expands an AES-128 key.
func (k *Key) Init128(key *[16]byte) { k.init(key[:]) }

// Init256 expands an AES-256 key.
func (k *Key) Init256(key *[32]byte) { k.init(key[:]) }

// Schedule returns the round keys, for a kernel that runs the rounds itself.
// They are filled in only if cpu.AES is set.
func (k *Key) Schedule() *Schedule { return &k.schedule }

// Encrypt encrypts each block of src into dst. Both must have the same whole
// number of blocks, and be the same memory or not overlap.
func (k *Key) Encrypt(dst, src []byte) {
	if len(dst) != len(src) || len(src)%BlockSize != 0 {
		panic("aesctr: Encrypt needs two buffers of the same whole number of blocks")
	}
	if len(src) > 0 {
		k.encrypt(dst, src)
	}
}

// Stream fills dst, of any length, with the keystream of CTR mode: the first
// counter block is iv, and it counts as one big-endian number.
func (k *Key) Stream(dst []byte, iv *[BlockSize]byte) {
	if len(dst) > 0 {
		k.stream(dst, iv)
	}
}

// LittleEndian fills dst, a whole number of blocks, with the encryptions of
// first, first+1 and so on mod 2^64, each as a 16-byte little-endian number.
func (k *Key) LittleEndian(dst []byte, first uint64) {
	if len(dst)%BlockSize != 0 {
		panic("aesctr: LittleEndian needs a whole number of blocks")
	}
	if len(dst) > 0 {
		k.littleEndian(dst, first)
	}
}

func (k *Key) initPortable(key []byte) {
	block, err := aes.NewCipher(key)
	if err != nil {
		panic(err) // The callers' types allow only valid lengths.
	}
	k.portable = block
}

// portableChunk bounds the heap buffer through which the portable forms work.
// Passing dst itself to an interface would move it to the heap on every level.
const portableChunk = 1024

func (k *Key) encryptPortable(dst, src []byte) {
	buffer := make([]byte, min(len(src), portableChunk))
	defer clear(buffer)
	for len(src) > 0 {
		size := copy(buffer, src)
		for at := 0; at < size; at += BlockSize {
			k.portable.Encrypt(buffer[at:], buffer[at:])
		}
		copy(dst, buffer[:size])
		dst, src = dst[size:], src[size:]
	}
}

func (k *Key) streamPortable(dst []byte, iv [BlockSize]byte) {
	stream := cipher.NewCTR(k.portable, iv[:])
	buffer := make([]byte, min(len(dst), portableChunk))
	for len(dst) > 0 {
		chunk := buffer[:min(len(dst), len(buffer))]
		stream.XORKeyStream(chunk, chunk)
		copy(dst, chunk)
		dst = dst[len(chunk):]
		clear(chunk)
	}
}

func (k *Key) littleEndianPortable(dst []byte, first uint64) {
	clear(dst)
	for at := 0; at < len(dst); at += BlockSize {
		binary.LittleEndian.PutUint64(dst[at:], first+uint64(at/BlockSize))
	}
	k.encryptPortable(dst, dst)
}

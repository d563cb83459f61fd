package slhdsa

import (
	"crypto/sha256"
	"crypto/sha512"
	"encoding"
)

// usesSHA512 reports whether a SHA-2 set takes SHA-512 for all but F and PRF.
func (p *shape) usesSHA512() bool { return p.n > 16 }

// midstates are the hashes after their first block, which is PK.seed and zeros. They
// are as the standard library marshals them: a tag, the eight words of the state in
// big-endian order, a block, and the length so far.
type midstates struct {
	sha256 [tagSize + sha256.Size + sha256.BlockSize + 8]byte
	sha512 [tagSize + sha512.Size + sha512.BlockSize + 8]byte
}

const tagSize = 4

// Neither marshalling a hash nor reading that back can fail, so this file drops those errors.
// It spells out each hash, because one that is passed as an interface moves to the heap.

func (m *midstates) set(seed []byte) {
	var block [sha512.BlockSize]byte
	copy(block[:], seed)
	narrow := sha256.New()
	narrow.Write(block[:sha256.BlockSize])
	_, _ = narrow.(encoding.BinaryAppender).AppendBinary(m.sha256[:0])
	if len(seed) > 16 {
		wide := sha512.New()
		wide.Write(block[:])
		_, _ = wide.(encoding.BinaryAppender).AppendBinary(m.sha512[:0])
	}
}

func (h *hasher) walkSHA256(links []link, steps int) {
	hash := sha256.New()
	// The hash is written over the value that it came from.
	var message [compressedSize + sha256.Size]byte
	for i := range links {
		copy(message[:], links[i].address[compressedAt:])
		copy(message[compressedSize:], links[i].value[:])
		for range steps {
			_ = hash.(encoding.BinaryUnmarshaler).UnmarshalBinary(h.sha2.sha256[:])
			hash.Write(message[:compressedSize+h.n])
			hash.Sum(message[:compressedSize])
			message[compressedSize-1]++
		}
		links[i].value = node(message[compressedSize:])
	}
}

// sha2At is where a record's message begins in the SHA-2 sets.
const sha2At = addressAt + compressedAt

func (h *hasher) sumSHA256(dst []node, b *batch) {
	hash := sha256.New()
	for i := range dst {
		_ = hash.(encoding.BinaryUnmarshaler).UnmarshalBinary(h.sha2.sha256[:])
		hash.Write(b.record(i)[sha2At : nodesAt+b.size])
		hash.Sum(dst[i][:0])
	}
}

func (h *hasher) sumSHA512(dst []node, b *batch) {
	hash := sha512.New()
	var sum [sha512.Size]byte
	for i := range dst {
		_ = hash.(encoding.BinaryUnmarshaler).UnmarshalBinary(h.sha2.sha512[:])
		hash.Write(b.record(i)[sha2At : nodesAt+b.size])
		dst[i] = node(hash.Sum(sum[:0]))
	}
}

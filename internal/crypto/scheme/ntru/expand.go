package ntru

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"math/bits"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/aesctr"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/multisha"
)

// maxSeedSize is that of a blinding seed: oid ‖ message ‖ salt ‖ part of the key.
const maxSeedSize = 3 + maxMessage + 2*maxSaltSize

// expand fills dst with H(seed ‖ first) ‖ H(seed ‖ first+1) ‖ …, or with what
// the AES variant has in their place; its seed is then the key. dst is a whole
// number of hashes, at most maxPoolHashes.
func (p *Params) expand(dst, seed []byte, counter multisha.Counter, first int) {
	switch {
	case p.aes:
		expandAES(dst, (*[32]byte)(seed), counter, first, p.hashSize)
	case p.hashSize == sha256.Size:
		multisha.Sum256(dst, seed, counter, uint32(first))
	default:
		message := append(make([]byte, 0, maxSeedSize+2), seed...)
		for i := range len(dst) / sha1.Size {
			hash := sha1.Sum(counter.Append(message, uint32(first+i)))
			copy(dst[i*sha1.Size:], hash[:])
		}
	}
}

// expandAES puts in place of hash i the first hashSize bytes of two encrypted
// blocks: the counters 2i and 2i+1, each followed by zeros.
func expandAES(dst []byte, key *[32]byte, counter multisha.Counter, first, hashSize int) {
	const pair = 2 * aesctr.BlockSize
	var buffer [maxPoolHashes * pair]byte
	count := len(dst) / hashSize
	swap := 0
	if counter == multisha.BE16 {
		swap = 8
	}
	for i := range 2 * count {
		number := bits.RotateLeft16(uint16(2*first+i), swap) // Rotating by 8 swaps the bytes.
		binary.LittleEndian.PutUint16(buffer[i*aesctr.BlockSize:], number)
	}
	var cipher aesctr.Key
	cipher.Init256(key)
	if hashSize == pair {
		cipher.Encrypt(dst, buffer[:len(dst)])
		return
	}
	cipher.Encrypt(buffer[:count*pair], buffer[:count*pair])
	for i := range count {
		copy(dst[i*hashSize:][:hashSize], buffer[i*pair:])
	}
}

// mask sets dst to the trits that hide a message under the blinding term R.
func (p *Params) mask(dst *trits, blinding *poly) {
	var mod4 trits
	p.ring().packTrits(&mod4, blinding)
	var digest [sha256.Size]byte
	encoded := mod4[:packedSize(p.n, tritBits)]
	if p.hashSize == sha256.Size {
		digest = sha256.Sum256(encoded)
	} else {
		hash := sha1.Sum(encoded)
		copy(digest[:], hash[:])
	}
	seed := digest[:p.hashSize]
	if p.aes {
		seed = digest[:]
	}

	// At most 300 bytes are needed, and a round makes few more than are still missing.
	const room = 512
	var stream, kept [room]byte
	need := (p.n + byteTrits - 1) / byteTrits
	count := 0
	for next := 0; count < need; {
		// One byte in 20 is skipped; allow for one in 12.
		hashes := (need-count)*13/12/p.hashSize + 1
		p.expand(stream[:hashes*p.hashSize], seed, multisha.BE16, next)
		next += hashes
		for _, b := range stream[:hashes*p.hashSize] {
			kept[uint(count)%room] = b
			accepted := ((uint(b) - byteLimit) >> 8) & 1 // 1 if b < byteLimit
			count += int(accepted)
		}
	}
	clear(kept[need:][:4])
	dst.setDigits(kept[:], p.n)
}

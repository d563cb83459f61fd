package lwe

import (
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/aesctr"
)

// SeedSize is the length of the seed of a square matrix.
const SeedSize = 16

// A Source is a way to make the n×n matrix A from a seed.
type Source uint8

// The sources: AES-128 and SHAKE128.
const (
	AES Source = iota
	SHAKE
)

// AddMatrixTimes adds A·sᵀ to the n×8 matrix dst, where s is 8×n.
func (source Source) AddMatrixTimes(dst []uint16, seed *[SeedSize]byte, s []uint16) {
	buffer := Buffers.Get()
	defer Buffers.Put(buffer)
	batch := buffer.Matrix(longSide(dst, s))
	source.eachBatch(batch, seed, func(first int) {
		rows := (*[Short * Short]uint16)(dst[Short*first:])
		AddDots(rows, batch, s)
	})
}

// AddTimesMatrix adds s·A to dst, where both are 8×n.
func (source Source) AddTimesMatrix(dst, s []uint16, seed *[SeedSize]byte) {
	buffer := Buffers.Get()
	defer Buffers.Put(buffer)
	batch := buffer.Matrix(longSide(dst, s))
	source.eachBatch(batch, seed, func(first int) { AddCombinations(dst, s, batch, first) })
}

// eachBatch puts A in batch, 8 rows at a time, and calls use with the index of
// the first of them.
func (source Source) eachBatch(batch []uint16, seed *[SeedSize]byte, use func(first int)) {
	var key aesctr.Key
	if source == AES {
		key.Init128(seed)
	}
	n := len(batch) / Short
	for first := 0; first < n; first += Short {
		if source == AES {
			aesRows(batch, &key, first, n)
		} else {
			shakeRows(batch, seed, first, n)
		}
		use(first)
	}
}

// aesRowsGeneric fills batch with the rows from first on. Entries j to j+7 of row
// i are the encryption of the 16-bit little-endian words (i, j, 0, …, 0).
func aesRowsGeneric(batch []uint16, key *aesctr.Key, first, n int) {
	blocks := make([]byte, 2*MaxN)[:2*n]
	for i := range Short {
		clear(blocks)
		for j := 0; j < n; j += aesctr.BlockSize / 2 {
			binary.LittleEndian.PutUint32(blocks[2*j:], uint32((first+i)|j<<16))
		}
		key.Encrypt(blocks, blocks)
		LittleEndian(batch[i*n:][:n], blocks)
	}
}

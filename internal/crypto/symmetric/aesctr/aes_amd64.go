//go:build !purego

package aesctr

import (
	"encoding/binary"
	"math"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// The shuffles that turn a little-endian counter into a block.
var (
	sameOrder    = [BlockSize]byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	reverseOrder = [BlockSize]byte{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}
)

func (k *Key) init(key []byte) {
	k.portable = nil
	switch {
	case !cpu.AES:
		k.initPortable(key)
	case len(key) == 16:
		k.rounds = 10
		expand128(&k.schedule, (*[16]byte)(key))
	default:
		k.rounds = 14
		expand256(&k.schedule, (*[32]byte)(key))
	}
}

func (k *Key) encrypt(dst, src []byte) {
	blocks := len(src) / BlockSize
	switch {
	case k.portable != nil:
		k.encryptPortable(dst, src)
	case cpu.VAES && cpu.AVX512:
		encryptAVX512(&k.schedule, k.rounds, &dst[0], &src[0], blocks)
	case cpu.VAES:
		encryptVAES(&k.schedule, k.rounds, &dst[0], &src[0], blocks)
	default:
		encryptAESNI(&k.schedule, k.rounds, &dst[0], &src[0], blocks)
	}
}

func (k *Key) stream(dst []byte, iv *[BlockSize]byte) {
	if k.portable != nil {
		k.streamPortable(dst, *iv)
		return
	}
	high := binary.BigEndian.Uint64(iv[:8])
	low := binary.BigEndian.Uint64(iv[8:])
	for len(dst) >= BlockSize {
		// The kernels do not carry into the high half, so a run ends where the low one wraps.
		// There are 2^64 - low blocks until then, which may not fit, so both counts are less 1.
		blocks := min(uint64(len(dst)/BlockSize-1), math.MaxUint64-low) + 1
		k.count(dst[:blocks*BlockSize], &[2]uint64{low, high}, &reverseOrder)
		dst = dst[blocks*BlockSize:]
		low += blocks
		if low == 0 {
			high++
		}
	}
	if len(dst) > 0 {
		var last [BlockSize]byte
		k.count(last[:], &[2]uint64{low, high}, &reverseOrder)
		copy(dst, last[:])
	}
}

func (k *Key) littleEndian(dst []byte, first uint64) {
	if k.portable != nil {
		k.littleEndianPortable(dst, first)
		return
	}
	k.count(dst, &[2]uint64{first, 0}, &sameOrder)
}

func (k *Key) count(dst []byte, first *[2]uint64, order *[BlockSize]byte) {
	blocks := len(dst) / BlockSize
	switch {
	case cpu.VAES && cpu.AVX512:
		countAVX512(&k.schedule, k.rounds, &dst[0], blocks, first, order)
	case cpu.VAES:
		countVAES(&k.schedule, k.rounds, &dst[0], blocks, first, order)
	default:
		countAESNI(&k.schedule, k.rounds, &dst[0], blocks, first, order)
	}
}

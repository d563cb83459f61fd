//go:build !purego

package keccak

import "github.com/keyrace/keyrace/internal/crypto/cpu"

// These kernels write all four lanes of a word at once. After a write to one lane
// alone, the permutation's read of the word would wait for it to reach the cache.

func launch(l *Lanes, s *Launch, seed *[SeedSize]byte) {
	if cpu.AVX2 {
		launchAVX2((*[25][Width]uint64)(l), seed, &s.words, s.last)
	} else {
		launchGeneric(l, s, seed)
	}
}

func absorb(l *Lanes, lane int, block *[Rate256]byte) {
	if cpu.AVX2 {
		absorbAVX2((*[25][Width]uint64)(l), lane, block)
	} else {
		absorbGeneric(l, lane, block)
	}
}

func startBatch(l *Lanes, count int, f Function, seed []byte, numbers Numbers) {
	if cpu.AVX2 {
		startBatchAVX2((*[25][Width]uint64)(l), count, &seed[0], len(seed)/8, uint64(numbers), f.Rate()/8-1)
	} else {
		startBatchGeneric(l, count, f, seed, numbers)
	}
}

func squeezeBlocks(l *Lanes, a, b, c, d *[Rate256]byte) {
	if cpu.AVX2 {
		squeezeBlocksAVX2((*[25][Width]uint64)(l), a, b, c, d)
	} else {
		squeezeBlocksGeneric(l, a, b, c, d)
	}
}

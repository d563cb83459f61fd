//go:build !purego

package lwe

import (
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/aesctr"
)

// tile is how many rows of one operand a kernel takes.
const tile = 4

func addDots(dst *[Short * Short]uint16, a, b []uint16, n int) {
	if !cpu.AVX2 {
		addDotsGeneric(dst, a, b, n)
		return
	}
	for k := 0; k < Short; k += tile {
		if cpu.AVX512 {
			addDotsAVX512(&dst[k], &a[0], &b[k*n], n)
		} else {
			addDotsAVX2(&dst[k], &a[0], &b[k*n], n)
		}
	}
}

func addCombinations(dst, s, batch []uint16, n int) {
	if !cpu.AVX2 {
		addCombinationsGeneric(dst, s, batch, n)
		return
	}
	for i := 0; i < Short; i += tile {
		if cpu.AVX512 {
			addCombinationsAVX512(&dst[0], &batch[i*n], &s[i], n)
		} else {
			addCombinationsAVX2(&dst[0], &batch[i*n], &s[i], n)
		}
	}
}

func aesRows(batch []uint16, key *aesctr.Key, first, n int) {
	switch {
	case cpu.VAES && cpu.AVX512:
		aesRowsAVX512(&batch[0], key.Schedule(), first, n)
	case cpu.VAES:
		aesRowsVAES(&batch[0], key.Schedule(), first, n)
	case cpu.AES:
		aesRowsAESNI(&batch[0], key.Schedule(), first, n)
	default:
		aesRowsGeneric(batch, key, first, n)
	}
}

func sample(words, table []uint16) {
	switch {
	case cpu.AVX512:
		sampleAVX512(&words[0], len(words), &table[0], len(table))
	case cpu.AVX2:
		sampleAVX2(&words[0], len(words), &table[0], len(table))
	default:
		sampleGeneric(words, table)
	}
}

//go:build !amd64 || purego

package lwe

import "github.com/keyrace/keyrace/internal/crypto/symmetric/aesctr"

func addDots(dst *[Short * Short]uint16, a, b []uint16, n int) { addDotsGeneric(dst, a, b, n) }
func addCombinations(dst, s, batch []uint16, n int)            { addCombinationsGeneric(dst, s, batch, n) }
func aesRows(batch []uint16, key *aesctr.Key, first, n int)    { aesRowsGeneric(batch, key, first, n) }
func sample(words, table []uint16)                             { sampleGeneric(words, table) }

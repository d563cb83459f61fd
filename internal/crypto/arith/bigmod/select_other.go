//go:build !amd64 || purego

package bigmod

import "github.com/keyrace/keyrace/internal/crypto/cpu"

// Level returns the level of the kernels that serve a modulus of so many bits.
func Level(int) cpu.Level { return cpu.LevelGeneric }

func fastest(n Nat) Multiplier { return newClassic(n, len(n)) }

// NewIFMA returns nil, for this build has no AVX-512 kernels.
func NewIFMA(Nat) Multiplier { return nil }

func lookup(z, table []uint64, index int) { lookupGeneric(z, table, index) }

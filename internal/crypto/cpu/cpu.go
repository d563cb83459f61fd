// Package cpu decides which kernels run. It is the one place that reads the
// processor's features and the KEYRACE_ISA override.
//
// The level is fixed at start-up, because an expanded key is laid out for the
// kernels that made it. Only checks that keep no keys change it afterwards.
package cpu

import (
	"os"
	"slices"
)

// A Level names a set of kernels.
type Level string

// The levels. On one architecture, each includes those before it.
const (
	LevelGeneric Level = "generic"
	LevelAVX2    Level = "avx2"
	LevelAVX512  Level = "avx512"
	LevelNEON    Level = "neon"
)

// Levels lists every level of every architecture.
var Levels = []Level{LevelGeneric, LevelAVX2, LevelAVX512, LevelNEON}

// Override is the environment variable that caps the level of a process.
const Override = "KEYRACE_ISA"

// What kernels may use at the current level. A kernel checks one flag for each
// extension that it needs. All are false at the generic level.
var (
	// AVX2 also promises BMI1, BMI2, POPCNT and FMA.
	AVX2 bool
	// AVX512 promises Ice Lake's set: F, VL, BW, DQ, VBMI, VBMI2, IFMA and VNNI.
	// It implies AVX2.
	AVX512 bool

	ADX  bool // implies AVX2
	AES  bool // implies AVX2
	VAES bool // implies AES
	SHA  bool // implies AVX2

	// NEON is arm64's vector unit.
	NEON bool
	// SHA3 is arm64's Keccak instructions. It implies NEON.
	SHA3 bool
	// WideSHA3 says that every vector pipe runs them. It implies SHA3.
	WideSHA3 bool
	// FreeRotate says that a logical instruction rotates an operand at no cost.
	// It implies NEON.
	FreeRotate bool
)

// hardware is what the processor and the operating system offer, as far as
// this build has kernels for it.
type hardware struct {
	levels                    []Level // rising, from LevelGeneric
	adx, aes, vaes, sha, sha3 bool
	wideSHA3, freeRotate      bool
}

var (
	host    = detect()
	current Level
)

func init() { Use(host.capped(os.Getenv(Override))) }

// capped returns the highest level that is no higher than limit. A limit that
// is misspelt or belongs to another architecture gives the generic level, so
// that no value turns on more than its author meant.
func (h hardware) capped(limit string) Level {
	// The loop drops white space and makes letters small.
	// Package strings would add Unicode's tables to every program that imports a scheme.
	var name []byte
	for _, c := range []byte(limit) {
		if c > ' ' {
			name = append(name, c|('a'-'A'))
		}
	}
	level := Level(name)
	switch {
	case level == "":
		return h.levels[len(h.levels)-1]
	case slices.Contains(h.levels, level):
		return level
	case level == LevelAVX512 && slices.Contains(h.levels, LevelAVX2):
		return LevelAVX2
	}
	return LevelGeneric
}

// Current returns the level in use.
func Current() Level { return current }

// Supported returns the levels that this machine and build can run, rising.
func Supported() []Level { return slices.Clone(host.levels) }

// Use switches to a supported level. No kernel may be running, and keys made
// before the call must not be used after it.
func Use(level Level) {
	if !slices.Contains(host.levels, level) {
		panic("cpu: this machine cannot run level " + string(level))
	}
	current = level
	AVX512 = level == LevelAVX512
	AVX2 = level == LevelAVX2 || AVX512
	ADX = AVX2 && host.adx
	AES = AVX2 && host.aes
	VAES = AES && host.vaes
	SHA = AVX2 && host.sha
	NEON = level == LevelNEON
	SHA3 = NEON && host.sha3
	WideSHA3 = SHA3 && host.wideSHA3
	FreeRotate = NEON && host.freeRotate
}

// Extensions names what the kernels use at the current level.
func Extensions() []string {
	names := []string{}
	for _, extension := range []struct {
		name string
		used bool
	}{
		{"avx2", AVX2}, {"avx512", AVX512}, {"adx", ADX}, {"aes", AES},
		{"vaes", VAES}, {"sha", SHA}, {"neon", NEON}, {"sha3", SHA3},
	} {
		if extension.used {
			names = append(names, extension.name)
		}
	}
	return names
}

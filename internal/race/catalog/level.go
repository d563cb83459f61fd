package catalog

import "github.com/keyrace/keyrace/internal/crypto/cpu"

// A keccakUse says how a scheme uses internal/crypto/symmetric/keccak. Only Keccak and
// ML-KEM have NEON kernels, so this decides whether the scheme's arm64 rows say neon.
type keccakUse int

const (
	noKeccak  keccakUse = iota
	oneSponge           // one at a time
	fourLanes           // four side by side
)

// using returns the entry with its use of Keccak.
func (e Entry) using(keccak keccakUse) Entry {
	e.keccak = keccak
	return e
}

// level returns the level of the kernels that the scheme really runs, given that of
// the process. spongeKernel says whether this CPU has a kernel for a single sponge,
// which some arm64 cores do not.
func (e Entry) level(process cpu.Level, spongeKernel bool) cpu.Level {
	if process == cpu.LevelNEON && (e.keccak == noKeccak || e.keccak == oneSponge && !spongeKernel) {
		return cpu.LevelGeneric
	}
	return process
}

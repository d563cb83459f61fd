package catalog

import "github.com/keyrace/keyrace/internal/crypto/cpu"

// A keccakUse says how a scheme reaches internal/crypto/symmetric/keccak. Level neon has kernels for
// that and for ML-KEM alone, so it decides whether the scheme's arm64 rows say neon.
type keccakUse int

const (
	noKeccak  keccakUse = iota
	oneSponge           // one at a time
	fourLanes
)

// using returns the entry with its use of Keccak.
func (e Entry) using(keccak keccakUse) Entry {
	e.keccak = keccak
	return e
}

// level returns that whose kernels the scheme runs in a process at the given one.
// On arm64, some cores have no kernel for a lone sponge.
func (e Entry) level(process cpu.Level, spongeKernel bool) cpu.Level {
	if process == cpu.LevelNEON && (e.keccak == noKeccak || e.keccak == oneSponge && !spongeKernel) {
		return cpu.LevelGeneric
	}
	return process
}

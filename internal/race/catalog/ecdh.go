package catalog

import (
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ec"
)

func init() {
	// P-521 is here for the peers, and because crypto/tls offers it.
	register(ecdhEntry(256, ec.P256), ecdhEntry(384, ec.P384), Entry{Scheme: ecdhFacts(521)})
}

func ecdhEntry(bits int, curve *ec.Params) Entry {
	return Entry{Scheme: ecdhFacts(bits), Code: []bench.Implementation{{KEM: KEM(curve), ISA: FieldISA()}}}
}

func ecdhFacts(bits int) bench.Scheme {
	size := bench.Count((bits + 7) / 8)
	return bench.Scheme{
		Name: fmt.Sprint("ecdh-p", bits), Kind: bench.KindKEM, Family: "ecdh", Status: bench.StatusClassical,
		PublicBytes: 1 + 2*size, PrivateBytes: size, CiphertextBytes: 1 + 2*size, SharedBytes: size,
		ClassicalBits: bench.Count(min(bits/2, 256)),
		Source:        "NIST SP 800-56A, with uncompressed points; bits: NIST SP 800-57",
	}
}

// FieldISA names the level of internal/crypto/arith/field's kernels. They need ADX, and
// nothing that a higher level adds.
func FieldISA() string {
	if cpu.ADX {
		return string(cpu.LevelAVX2)
	}
	return string(cpu.LevelGeneric)
}

package catalog

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/scheme/x25519"
)

func init() {
	register(Entry{Scheme: bench.Scheme{
		Name: "x25519", Kind: bench.KindKEM, Family: "ecdh", Status: bench.StatusClassical,
		PublicBytes: 32, PrivateBytes: 32, CiphertextBytes: 32, SharedBytes: 32,
		ClassicalBits: 128, Source: "RFC 7748",
	}, Code: []bench.Implementation{{KEM: KEM(x25519.Params{}), ISA: x25519ISA()}}})
}

func x25519ISA() string {
	if cpu.AVX512 {
		return string(cpu.LevelAVX512)
	}
	return FieldISA()
}

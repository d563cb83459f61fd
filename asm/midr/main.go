// Command midr generates the one instruction that internal/crypto/cpu needs on arm64.
package main

import "github.com/keyrace/keyrace/asm/internal/neon"

//go:generate go run .

func main() {
	var file neon.File
	file.Add(neon.Function{
		Name: "mainID", Signature: "() uint64", Arguments: 8,
		Doc: "returns MIDR_EL1, whose bits 24 to 31 name the core's designer.",
	}, neon.Code{"MRS MIDR_EL1, R0", "MOVD R0, ret+0(FP)"})
	file.Write("internal/crypto/cpu", "midr")
}

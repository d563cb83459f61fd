//go:build !amd64 || purego

package mulmethod

import "github.com/keyrace/keyrace/internal/crypto/arith/bigmod"

// none stands for each method. The study compares assembly with assembly, so no
// method has a portable form.
func none(bigmod.Nat) bigmod.Multiplier { return nil }

var (
	newClassic       = none
	newComba         = none
	newKCM           = none
	newFloatUnrolled = none
	newFloatLooped   = none
)

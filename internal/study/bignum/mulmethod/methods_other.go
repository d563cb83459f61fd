//go:build !amd64 || purego

package mulmethod

import "github.com/keyrace/keyrace/internal/crypto/arith/bigmod"

// The study compares assembly with assembly, so no method has a portable form.
func none(bigmod.Nat) bigmod.Multiplier { return nil }

var newClassic, newComba, newKCM, newFloatUnrolled, newFloatLooped = none, none, none, none, none

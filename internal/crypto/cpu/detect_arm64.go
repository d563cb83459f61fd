//go:build !purego

package cpu

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Designers of cores, as MIDR_EL1 numbers them.
const (
	unknown   = 0
	hiSilicon = 0x48
	apple     = 0x61
)

func detect() hardware { return core(designer(), cpu.ARM64.HasSHA3, cpu.ARM64.HasASIMDDP) }

// core describes an arm64 core. Go itself needs the vector unit, so each has the
// level, even on a system where x/sys/cpu can read no features.
func core(designer uint8, sha3, dotProduct bool) hardware {
	return hardware{
		levels:   []Level{LevelGeneric, LevelNEON},
		sha3:     sha3,
		wideSHA3: sha3 && designer == apple,
		// No feature bit tells what an instruction costs. The cores known to rotate
		// an operand on one pipe alone are the Cortex-A57 and A72, which are older
		// than the dot product, and the Kunpeng 920.
		freeRotate: dotProduct && designer != hiSilicon,
	}
}

func designer() uint8 {
	switch {
	case runtime.GOOS == "darwin" || runtime.GOOS == "ios":
		return apple
	case runtime.GOOS == "linux" && cpu.ARM64.HasCPUID: // Elsewhere, reading the register may trap.
		return uint8(mainID() >> 24)
	}
	return unknown
}

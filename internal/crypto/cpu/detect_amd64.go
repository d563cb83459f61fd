//go:build !purego

package cpu

import "golang.org/x/sys/cpu"

func detect() hardware {
	x := &cpu.X86
	h := hardware{levels: []Level{LevelGeneric}}
	if !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT || !x.HasFMA {
		return h
	}
	h.levels = append(h.levels, LevelAVX2)
	if x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ &&
		x.HasAVX512VBMI && x.HasAVX512VBMI2 && x.HasAVX512IFMA && x.HasAVX512VNNI {
		h.levels = append(h.levels, LevelAVX512)
	}

	// x/sys/cpu has no flag for SHA-NI, and reports VAES only beside AVX-512.
	// AVX2 is itself a bit of leaf 7, so the leaf exists.
	const shaBit, vaesBit = 1 << 29, 1 << 9
	ebx, ecx := cpuidLeaf7()
	h.adx, h.aes = x.HasADX, x.HasAES
	h.sha, h.vaes = ebx&shaBit != 0, ecx&vaesBit != 0
	return h
}

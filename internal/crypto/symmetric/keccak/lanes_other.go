//go:build !amd64 || purego

package keccak

func launch(l *Lanes, s *Launch, seed *[SeedSize]byte) { launchGeneric(l, s, seed) }

func absorb(l *Lanes, lane int, block *[Rate256]byte) { absorbGeneric(l, lane, block) }

func startBatch(l *Lanes, count int, f Function, seed []byte, numbers Numbers) {
	startBatchGeneric(l, count, f, seed, numbers)
}

func squeezeBlocks(l *Lanes, a, b, c, d *[Rate256]byte) { squeezeBlocksGeneric(l, a, b, c, d) }

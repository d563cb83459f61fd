//go:build !purego

package mlkem

import (
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// Each function picks a kernel, after any check of bounds that the assembly needs.

func add(f, g *ringElement) {
	if cpu.NEON {
		addNEON((*poly)(f), (*poly)(g))
	} else {
		addGeneric(f, g)
	}
}

func subtract(f, g *ringElement) {
	if cpu.NEON {
		subtractNEON((*poly)(f), (*poly)(g))
	} else {
		subtractGeneric(f, g)
	}
}

func normalize(f *nttElement) {
	if cpu.NEON {
		normalizeNEON((*poly)(f))
	} else {
		normalizeGeneric(f)
	}
}

func ntt(out *nttElement, f *ringElement) {
	if cpu.NEON {
		nttNEON((*poly)(out), (*poly)(f))
	} else {
		nttGeneric(out, f)
	}
}

func inverseNTT(out *ringElement, f *nttElement) {
	if cpu.NEON {
		inverseNTTNEON((*poly)(out), (*poly)(f))
	} else {
		inverseNTTGeneric(out, f)
	}
}

func prepare(m *multiplier, f *nttElement) {
	if cpu.NEON {
		prepareNEON(m, (*poly)(f))
	} else {
		prepareGeneric(m, f)
	}
}

func dot(out *nttElement, a []Encoded, stride int, b []multiplier) {
	_ = a[(len(b)-1)*stride]
	if cpu.NEON {
		dotNEON((*poly)(out), &a[0], stride, &b[0], len(b))
	} else {
		dotGeneric(out, a, stride, b)
	}
}

func publicPieces(out *Encoded, a []entryBuffer, b []multiplier, e *nttElement, from, to int) {
	if !cpu.NEON {
		publicPiecesGeneric(out, a, b, e, from, to)
		return
	}
	_ = a[len(b)-1]
	for piece := from; piece < to; piece++ {
		at := piece * pieceSize
		publicPieceNEON(&out[piece*encodedPieceSize], &a[0][at], &b[0][0][at], &e[at], len(b))
	}
}

func encode(out *Encoded, f *nttElement) {
	if cpu.NEON {
		encodeNEON(out, (*poly)(f))
	} else {
		encodeGeneric(out, f)
	}
}

func isReduced(in *Encoded) bool {
	if cpu.NEON {
		return largestValueNEON(in) < q
	}
	return isReducedGeneric(in)
}

func compress(out []byte, f *ringElement, d int) {
	_ = out[encodedSize(d)-1]
	if cpu.NEON {
		compressNEON(&out[0], (*poly)(f), d)
	} else {
		compressGeneric(out, f, d)
	}
}

func decompress(f *ringElement, in []byte, d int) {
	_ = in[encodedSize(d)-1]
	if cpu.NEON {
		decompressNEON((*poly)(f), &in[0], d)
	} else {
		decompressGeneric(f, in, d)
	}
}

func centeredBinomial(f *ringElement, uniform *[maxNoiseSize]byte, eta int) {
	if cpu.NEON {
		centeredBinomialNEON((*poly)(f), uniform, eta)
	} else {
		centeredBinomialGeneric(f, uniform, eta)
	}
}

func sampleBlocks(entries []entryBuffer, counts []int, lanes *keccak.Lanes, lane int) {
	if !cpu.NEON {
		sampleBlocksGeneric(entries, counts, lanes, lane)
		return
	}
	for i := range entries {
		rest := (*[len(entryBuffer{}) - n]int16)(entries[i][counts[i]:])
		counts[i] = min(counts[i]+sampleBlockNEON(rest, &lanes[0][lane+i]), n)
	}
}

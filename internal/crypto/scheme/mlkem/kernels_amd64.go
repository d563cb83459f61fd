//go:build !purego

package mlkem

import (
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// Each function picks a kernel, after any check of bounds that the assembly needs.
// A table of functions would be shorter, but would move every argument to the heap.

func add(f, g *ringElement) {
	switch {
	case cpu.AVX512:
		addAVX512((*poly)(f), (*poly)(g))
	case cpu.AVX2:
		addAVX2((*poly)(f), (*poly)(g))
	default:
		addGeneric(f, g)
	}
}

func subtract(f, g *ringElement) {
	switch {
	case cpu.AVX512:
		subtractAVX512((*poly)(f), (*poly)(g))
	case cpu.AVX2:
		subtractAVX2((*poly)(f), (*poly)(g))
	default:
		subtractGeneric(f, g)
	}
}

func normalize(f *nttElement) {
	switch {
	case cpu.AVX512:
		normalizeAVX512((*poly)(f))
	case cpu.AVX2:
		normalizeAVX2((*poly)(f))
	default:
		normalizeGeneric(f)
	}
}

func ntt(out *nttElement, f *ringElement) {
	switch {
	case cpu.AVX512:
		nttAVX512((*poly)(out), (*poly)(f))
	case cpu.AVX2:
		nttAVX2((*poly)(out), (*poly)(f))
	default:
		nttGeneric(out, f)
	}
}

func inverseNTT(out *ringElement, f *nttElement) {
	switch {
	case cpu.AVX512:
		inverseNTTAVX512((*poly)(out), (*poly)(f))
	case cpu.AVX2:
		inverseNTTAVX2((*poly)(out), (*poly)(f))
	default:
		inverseNTTGeneric(out, f)
	}
}

func prepare(m *multiplier, f *nttElement) {
	switch {
	case cpu.AVX512:
		prepareAVX512(m, (*poly)(f))
	case cpu.AVX2:
		prepareAVX2(m, (*poly)(f))
	default:
		prepareGeneric(m, f)
	}
}

func dot(out *nttElement, a []Encoded, stride int, b []multiplier) {
	_ = a[(len(b)-1)*stride]
	switch {
	case cpu.AVX512:
		dotAVX512((*poly)(out), &a[0], stride, &b[0], len(b))
	case cpu.AVX2:
		dotAVX2((*poly)(out), &a[0], stride, &b[0], len(b))
	default:
		dotGeneric(out, a, stride, b)
	}
}

func publicPieces(out *Encoded, a []entryBuffer, b []multiplier, e *nttElement, from, to int) {
	_, _ = a[len(b)-1], e[to*pieceSize-1]
	at := from * pieceSize
	switch {
	case cpu.AVX512:
		publicPiecesAVX512(&out[from*encodedPieceSize], &a[0][at], &b[0][0][at], &e[at], len(b), to-from)
	case cpu.AVX2:
		publicPiecesAVX2(&out[from*encodedPieceSize], &a[0][at], &b[0][0][at], &e[at], len(b), to-from)
	default:
		publicPiecesGeneric(out, a, b, e, from, to)
	}
}

func encode(out *Encoded, f *nttElement) {
	switch {
	case cpu.AVX512:
		encodeAVX512(out, (*poly)(f))
	case cpu.AVX2:
		encodeAVX2(out, (*poly)(f))
	default:
		encodeGeneric(out, f)
	}
}

func isReduced(in *Encoded) bool {
	switch {
	case cpu.AVX512:
		return isReducedAVX512(in)
	case cpu.AVX2:
		return isReducedAVX2(in)
	default:
		return isReducedGeneric(in)
	}
}

func compress(out []byte, f *ringElement, d int) {
	_ = out[encodedSize(d)-1]
	switch {
	case cpu.AVX512:
		compressAVX512(&out[0], (*poly)(f), d)
	case cpu.AVX2:
		compressAVX2(&out[0], (*poly)(f), d)
	default:
		compressGeneric(out, f, d)
	}
}

func decompress(f *ringElement, in []byte, d int) {
	_ = in[encodedSize(d)-1]
	switch {
	case cpu.AVX512:
		decompressAVX512((*poly)(f), &in[0], d)
	case cpu.AVX2:
		decompressAVX2((*poly)(f), &in[0], d)
	default:
		decompressGeneric(f, in, d)
	}
}

func centeredBinomial(f *ringElement, uniform *[maxNoiseSize]byte, eta int) {
	switch {
	case cpu.AVX512:
		centeredBinomialAVX512((*poly)(f), uniform, eta)
	case cpu.AVX2:
		centeredBinomialAVX2((*poly)(f), uniform, eta)
	default:
		centeredBinomialGeneric(f, uniform, eta)
	}
}

func sampleBlocks(entries []entryBuffer, counts []int, lanes *keccak.Lanes, lane int) {
	_, _ = counts[len(entries)-1], lanes[0][lane+len(entries)-1]
	switch {
	case cpu.AVX512:
		sampleBlocksAVX512(&entries[0], &counts[0], &lanes[0][lane], len(entries))
	case cpu.AVX2:
		sampleBlocksAVX2(&entries[0], &counts[0], &lanes[0][lane], len(entries))
	default:
		sampleBlocksGeneric(entries, counts, lanes, lane)
	}
}

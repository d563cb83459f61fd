//go:build !(amd64 || arm64) || purego

package mlkem

import "github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"

func add(f, g *ringElement)                       { addGeneric(f, g) }
func subtract(f, g *ringElement)                  { subtractGeneric(f, g) }
func normalize(f *nttElement)                     { normalizeGeneric(f) }
func ntt(out *nttElement, f *ringElement)         { nttGeneric(out, f) }
func inverseNTT(out *ringElement, f *nttElement)  { inverseNTTGeneric(out, f) }
func prepare(m *multiplier, f *nttElement)        { prepareGeneric(m, f) }
func compress(out []byte, f *ringElement, d int)  { compressGeneric(out, f, d) }
func decompress(f *ringElement, in []byte, d int) { decompressGeneric(f, in, d) }
func encode(out *Encoded, f *nttElement)          { encodeGeneric(out, f) }

func isReduced(in *Encoded) bool { return isReducedGeneric(in) }

func dot(out *nttElement, a []Encoded, stride int, b []multiplier) {
	dotGeneric(out, a, stride, b)
}

func publicPieces(out *Encoded, a []entryBuffer, b []multiplier, e *nttElement, from, to int) {
	publicPiecesGeneric(out, a, b, e, from, to)
}

func centeredBinomial(f *ringElement, uniform *[maxNoiseSize]byte, eta int) {
	centeredBinomialGeneric(f, uniform, eta)
}

func sampleBlocks(entries []entryBuffer, counts []int, lanes *keccak.Lanes, lane int) {
	sampleBlocksGeneric(entries, counts, lanes, lane)
}

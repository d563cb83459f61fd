package mlkem

import "github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"

// maxNoiseSize is how many bytes the largest η consumes.
const maxNoiseSize = 64 * 3

// centeredBinomialGeneric fills f with noise in [-η, η] from the first 64η
// uniform bytes, for η of 2 or 3 (FIPS 203, Algorithm 8).
func centeredBinomialGeneric(f *ringElement, uniform *[maxNoiseSize]byte, eta int) {
	// Shifts and masks add up the bits of several groups of η at once. On some
	// CPUs, bits.OnesCount would index a table.
	if eta == 2 {
		for i, b := range uniform[:n/2] {
			weights := int16(b&0x55 + b>>1&0x55)
			f[2*i] = (weights & 3) - (weights >> 2 & 3)
			f[2*i+1] = (weights >> 4 & 3) - (weights >> 6)
		}
		return
	}
	for i := range n / 4 {
		first, second := twoValues(uniform[3*i], uniform[3*i+1], uniform[3*i+2])
		for j, x := range [2]int16{int16(first), int16(second)} {
			weights := x&0o1111 + x>>1&0o1111 + x>>2&0o1111
			f[4*i+2*j] = (weights & 7) - (weights >> 3 & 7)
			f[4*i+2*j+1] = (weights >> 6 & 7) - (weights >> 9)
		}
	}
}

// An entryBuffer collects an entry of Â. It has room for a whole block's values
// to follow the last that is needed.
type entryBuffer = [n + keccak.Rate128*8/12]int16

// sampleBlocksGeneric is one block's share of SampleNTT (FIPS 203, Algorithm 7), for
// entries in neighbouring lanes from the given one on. It appends the 12-bit values
// below q in a lane's SHAKE128 block to entries[i][:counts[i]], and raises counts[i],
// but not past 256. The rest of the entry is left undefined. The blocks are public,
// so addresses may depend on them.
func sampleBlocksGeneric(entries []entryBuffer, counts []int, lanes *keccak.Lanes, lane int) {
	var block [keccak.Rate128]byte
	for i := range entries {
		f, count := &entries[i], counts[i]
		lanes.Squeeze(lane+i, block[:])
		for b := block[:]; len(b) >= 3; b = b[3:] {
			first, second := twoValues(b[0], b[1], b[2])
			// Each value is stored, and counted only if it is below q. A branch would
			// often be mispredicted.
			f[count] = int16(first)
			count -= int((first - q) >> 31)
			f[count] = int16(second)
			count -= int((second - q) >> 31)
		}
		counts[i] = min(count, n)
	}
}

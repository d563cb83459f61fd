package mldsa

import (
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// What one block of output holds.
const (
	blockCandidates = keccak.Rate128 / 3
	blockNibbles    = keccak.Rate256 * 2

	// lastCandidates is how many of an entry's last block it needs if none is rejected.
	lastCandidates = n - (jobBlocks-1)*blockCandidates
)

// sampleUniform is one of the five blocks of Algorithm 30, for an entry in each of the
// first lanes. Only one candidate in a thousand is rejected, so it keeps them all until
// the last block.
func sampleUniform(entries []nttElement, block int, lanes *keccak.Lanes) {
	if block < jobBlocks-1 {
		candidates(entries, block*blockCandidates, blockCandidates, lanes)
		return
	}
	candidates(entries, n-lastCandidates, lastCandidates, lanes)
	for lane := range entries {
		dropRejected(&entries[lane], lanes, lane)
	}
}

// candidatesGeneric cuts each lane's block into 23-bit values (Algorithm 14), and puts the
// first count of them in that lane's entry, from start on. count is a multiple of 8.
func candidatesGeneric(entries []nttElement, start, count int, lanes *keccak.Lanes) {
	var block [keccak.Rate128 + 1]byte
	for lane := range entries {
		lanes.Squeeze(lane, block[:3*count])
		out := entries[lane][start : start+count]
		for i := range out {
			out[i] = int32(binary.LittleEndian.Uint32(block[3*i:]) & (1<<23 - 1))
		}
	}
}

// dropRejected removes the values that are not below q from f, and fills it up with the
// lane's further candidates.
func dropRejected(f *nttElement, lanes *keccak.Lanes, lane int) {
	next := lastCandidates
	for at := firstRejected(f); at < n; at = firstRejected(f) {
		if next == blockCandidates {
			lanes.PermuteEach(1 << lane)
			next = 0
		}
		copy(f[at:], f[at+1:])
		f[n-1] = candidate(lanes, lane, next)
		next++
	}
}

// candidate returns value i of a lane's block.
func candidate(lanes *keccak.Lanes, lane, i int) int32 {
	word, shift := uint(i)*24/64, uint(i)*24%64
	bits := lanes[word][lane]>>shift | lanes[word+1][lane]<<(64-shift)
	return int32(bits & (1<<23 - 1))
}

// firstRejectedGeneric returns the place of the first value that is not below q, or n.
func firstRejectedGeneric(f *nttElement) int {
	for i, x := range f {
		if x >= q {
			return i
		}
	}
	return n
}

// sampleSecrets is ExpandS (Algorithm 33). It leaves s₁ and s₂ in w, and encodes them in out.
func (w *keyWorkspace) sampleSecrets(p *Params, out, seed []byte) {
	for first := 0; first < p.l+p.k; first += keccak.Width {
		width := min(keccak.Width, p.l+p.k-first)
		w.sampleSecretBatch(first, width, seed, p.eta)
		for lane := range width {
			f := w.secret(first + lane)
			unpack(f, w.samples[lane][:], 0, downFrom(p.eta, 8))
			pack(out, first+lane, f, p.secretCoding())
		}
	}
}

// sampleSecretBatch fills w.samples for width polynomials, from number first on.
func (w *keyWorkspace) sampleSecretBatch(first, width int, seed []byte, eta int32) {
	var numbers keccak.Numbers
	for lane := range width {
		numbers.Add(lane, uint16(first+lane))
	}
	w.lanes.StartBatch(width, keccak.SHAKE256, seed, numbers)

	var counts [keccak.Width]int
	for busy := keccak.FirstLanes(width); busy != 0; {
		w.lanes.Permute(busy)
		for rest := busy; rest != 0; rest = rest.Rest() {
			lane := rest.First()
			out := (*[blockNibbles]byte)(w.samples[lane][counts[lane]:])
			//assure:public-rejections The half-bytes that are dropped say nothing of those that are kept.
			counts[lane] += sampleSecret(out, &w.lanes, lane, eta)
			if counts[lane] >= n {
				busy &^= 1 << lane
			}
		}
	}
}

// sampleSecretGeneric is one block of Algorithm 31. For each half-byte that
// Algorithm 15 accepts, it writes η less the coefficient, and it returns their
// count. The rest of out is undefined.
func sampleSecretGeneric(out *[blockNibbles]byte, lanes *keccak.Lanes, lane int, eta int32) (count int) {
	limit, fifth := uint32(9), uint32(0)
	if eta == 2 {
		limit, fifth = 15, 13 // x·13>>6 is ⌊x/5⌋ for x < 15.
	}
	for i := range keccak.Rate256 / 8 {
		word := lanes[i][lane]
		for range 16 {
			x := uint32(word & 15)
			quotient := (x * fifth) >> 6
			out[count] = byte(x - 5*quotient) // x mod 5 for η = 2, and x for η = 4
			count += int((x - limit) >> 31)   // 1 if x < limit
			word >>= 4
		}
	}
	return count
}

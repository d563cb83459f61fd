package mlkem

import "github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"

// A sampler runs all the hashing of one operation, which is most of its time.
//
// There are many short jobs that do not depend on each other: a polynomial of
// noise, an entry of the matrix. There may also be one long hash, H or J, whose
// blocks must follow one another. A plan says which lane does what, and when.
type sampler struct {
	*workspace
	plan   plan      // the steps to come
	matrix []Encoded // Â, by rows

	noiseDone, piecesDone int // as in a step
	ready, absorbed       int // bytes of the long hash's input
}

// write appends p to the long hash's input.
func (s *sampler) write(p []byte) { s.ready += copy(s.longInput[s.ready:][:len(p)], p) }

// close ends that input. The padding is all that tells H from J.
func (s *sampler) close(f keccak.Function) { s.ready = len(f.Pad(s.longInput[:s.ready])) }

func (s *sampler) nextBlock() *[keccak.Rate256]byte {
	s.absorbed += keccak.Rate256
	return (*[keccak.Rate256]byte)(s.longInput[s.absorbed-keccak.Rate256 : s.ready])
}

// g returns the first half of G(a‖b), and makes the second the seed of the noise.
func (s *sampler) g(a, b []byte) [32]byte {
	var buffer [64]byte
	const lane = 0
	s.lanes.Start(lane, keccak.SHA3_512, append(append(buffer[:0], a...), b...))
	s.step()
	s.lanes.Squeeze(lane, buffer[:])
	s.noiseSeed = [32]byte(buffer[32:])
	return [32]byte(buffer[:32])
}

// await runs until so many polynomials of noise, and pieces of Â's rows, are complete.
func (s *sampler) await(noise, pieces int) {
	for s.noiseDone < noise || s.piecesDone < pieces {
		s.step()
	}
}

// step advances every lane by one block.
func (s *sampler) step() {
	now, w := &s.plan[0], s.workspace
	if now.newNoise != nil {
		w.lanes.Launch(now.newNoise, &w.noiseSeed)
	}
	if now.newEntries != nil {
		w.lanes.Launch(now.newEntries, &w.matrixSeed)
	}
	if now.enters {
		w.lanes.Clear(longLane)
	}
	if now.long {
		w.lanes.Absorb(longLane, s.nextBlock())
	}

	w.lanes.Permute(now.busy)

	if now.entries.count > 0 {
		s.sampleEntries(&now.entries)
	}
	for i := range now.noise {
		w.sampleNoise(&now.noise[i])
	}
	if now.leaves {
		w.lanes.Store(longLane, &w.longState)
	}
	s.plan, s.noiseDone, s.piecesDone = s.plan[1:], now.noiseDone, now.piecesDone
}

// sampleEntries goes on with Â[i, j] = SampleNTT(ρ‖j‖i). If the block leaves an entry
// behind the plan, as it does one in 120, its lane runs ahead alone.
func (s *sampler) sampleEntries(t *turns) {
	entries, counts := s.entries[t.number:][:t.count], s.counts[:t.count]
	if t.block == 0 {
		s.counts = [keccak.Width]int{}
	}
	sampleBlocks(entries, counts, &s.lanes, t.lane)
	for i := range entries {
		for counts[i] < piecesAfter[t.block]*pieceSize {
			s.lanes.PermuteEach(1 << (t.lane + i))
			sampleBlocks(entries[i:i+1], counts[i:], &s.lanes, t.lane+i)
		}
		if t.last {
			encode(&s.matrix[t.number+i], (*nttElement)(entries[i][:n]))
		}
	}
}

// sampleNoise goes on with noise[N] = SamplePolyCBD(PRF(σ, N)). It takes a second
// block only for η = 3.
func (w *workspace) sampleNoise(t *turn) {
	uniform := &w.uniform[t.lane]
	w.lanes.SqueezeBlock(t.lane, (*[keccak.Rate256]byte)(uniform[t.block*keccak.Rate256:]))
	if t.last {
		centeredBinomial(&w.noise[t.number], (*[maxNoiseSize]byte)(uniform[:]), 2+t.block)
	}
}

// digest finishes the long hash. The plan must have come to its end.
func (s *sampler) digest() (sum [32]byte) {
	state := &s.longState
	for s.absorbed < s.ready {
		state.AbsorbBlock(s.nextBlock())
		state.Permute()
	}
	state.Squeeze(sum[:])
	return sum
}

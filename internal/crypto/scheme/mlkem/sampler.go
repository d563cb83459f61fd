package mlkem

import "github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"

// A sampler runs all the hashing of one operation, which is most of its time.
//
// There are many short jobs that do not depend on each other: a polynomial of
// noise, an entry of the matrix. There may also be one long hash, H or J, whose
// blocks must follow one another. A [plan] says which lane does what, and when.
//
// The caller awaits what it needs next, and the sampler runs the plan that far.
type sampler struct {
	*workspace
	plan   plan      // the steps to come
	matrix []Encoded // Â, by rows

	noiseDone, piecesDone int // as in the latest step
	written, absorbed     int // bytes of the long hash's input
}

// write appends p to the long hash's input.
func (s *sampler) write(p []byte) {
	copy(s.longInput[s.written:][:len(p)], p)
	s.written += len(p)
}

// pad ends that input. H and J have the same rate, and differ only in their padding.
func (s *sampler) pad(f keccak.Function) {
	padded := f.Pad(s.longInput[:s.written])
	s.written = len(padded)
}

// nextBlock takes a block of the long hash's input. It panics if a plan asks for one
// that is not yet written.
func (s *sampler) nextBlock() *[keccak.Rate256]byte {
	unread := s.longInput[s.absorbed:s.written]
	s.absorbed += keccak.Rate256
	return (*[keccak.Rate256]byte)(unread)
}

// hashG runs the plan's first step. It returns the first half of G(a‖b), and keeps the
// second as the seed of the noise.
func (s *sampler) hashG(a, b []byte) [32]byte {
	const lane = 0
	var buffer [64]byte
	input := append(buffer[:0], a...)
	input = append(input, b...)
	s.lanes.Start(lane, keccak.SHA3_512, input)
	s.step()
	s.lanes.Squeeze(lane, buffer[:])
	s.noiseSeed = [32]byte(buffer[32:])
	return [32]byte(buffer[:32])
}

// awaitNoise runs the plan until the first count polynomials of noise are complete.
func (s *sampler) awaitNoise(count int) {
	for s.noiseDone < count {
		s.step()
	}
}

// awaitMatrix runs the plan until Â is complete up to and including a piece of a row.
// It returns how many pieces of that row are then complete.
func (s *sampler) awaitMatrix(row, piece int) int {
	for s.piecesDone <= row*pieces+piece {
		s.step()
	}
	return min(s.piecesDone-row*pieces, pieces)
}

// step runs the next column of the plan, which advances every busy lane by one block.
func (s *sampler) step() {
	now, w := &s.plan[0], s.workspace
	if now.newNoise != nil {
		w.lanes.Launch(now.newNoise, &w.noiseSeed)
	}
	if now.newEntries != nil {
		w.lanes.Launch(now.newEntries, &w.matrixSeed)
	}
	if now.longStarts {
		w.lanes.Clear(longLane)
	}
	if now.longRuns {
		w.lanes.Absorb(longLane, s.nextBlock())
	}

	w.lanes.Permute(now.busy)

	if now.entries.count > 0 {
		s.sampleEntries(&now.entries)
	}
	for i := range now.noise {
		w.squeezeNoise(&now.noise[i])
	}
	if now.longEnds {
		w.lanes.Store(longLane, &w.longState)
	}
	s.noiseDone = now.noiseDone
	s.piecesDone = now.piecesDone
	s.plan = s.plan[1:]
}

// sampleEntries goes on with Â[i, j] = SampleNTT(ρ‖j‖i).
//
// Rejection leaves about one entry in 120 with fewer coefficients than the plan expects.
// Its lane alone is then permuted until it has them. That depends only on ρ, which is public.
func (s *sampler) sampleEntries(b *entryBlocks) {
	entries := s.entries[b.number:][:b.count]
	counts := s.counts[:b.count]
	if b.block == 0 {
		s.counts = [keccak.Width]int{}
	}
	sampleBlocks(entries, counts, &s.lanes, b.lane)
	for i := range entries {
		for counts[i] < piecesAfter[b.block]*pieceSize {
			s.lanes.PermuteEach(1 << (b.lane + i))
			sampleBlocks(entries[i:i+1], counts[i:], &s.lanes, b.lane+i)
		}
		if b.last {
			encode(&s.matrix[b.number+i], (*nttElement)(entries[i][:n]))
		}
	}
}

// squeezeNoise keeps a block of PRF(σ, N). A plan gives η = 2 one block, and η = 3 two.
func (w *workspace) squeezeNoise(b *jobBlock) {
	uniform := &w.uniform[b.number]
	if b.block == 0 {
		w.lanes.SqueezeBlock(b.lane, (*[keccak.Rate256]byte)(uniform[:]))
	} else {
		w.lanes.Squeeze(b.lane, uniform[keccak.Rate256:])
	}
}

// noise returns SamplePolyCBD(PRF(σ, N)) in s.term, after running the plan that far.
// Noise is kept as bytes until now, which leaves less to wipe.
func (s *sampler) noise(number, eta int) *ringElement {
	s.awaitNoise(number + 1)
	centeredBinomial(&s.term, &s.uniform[number], eta)
	return &s.term
}

// digest finishes the long hash, outside the lanes. The plan must have come to its end.
func (s *sampler) digest() (sum [32]byte) {
	state := &s.longState
	for s.absorbed < s.written {
		state.AbsorbBlock(s.nextBlock())
		state.Permute()
	}
	state.Squeeze(sum[:])
	return sum
}

package mldsa

import "github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"

// A sampler runs the hashing of one operation, which is most of its time.
//
// Its jobs, which are the entries of Â or else masks, do not depend on each other and
// take five blocks each. They run in batches, a job to a lane. Beside them runs one hash
// H, whose blocks must follow one another. While H has input waiting, batches leave it
// the last lane, so that it costs little.
type sampler struct {
	*sponges
	params *Params

	matrix []nttElement // where the jobs go, if they are Â's entries
	masks  *masks       // and if they are masks

	queued, started, done int // counts of jobs; the batch is those started and not done
	blocks                int // that each job of the batch has made
	row, column           int // of the next entry to start

	written, absorbed int  // bytes of H's input
	hashIsInLane      bool // whether H's state is in hashLane rather than in hash
}

// sponges is the memory of a sampler. It must start as zeros.
type sponges struct {
	lanes keccak.Lanes // first, for its alignment
	seed  [64]byte     // of the jobs: ρ or ρ″
	hash  keccak.State
	input [20 * keccak.Rate256]byte // for H; the longest public key fits
	_     [56]byte                  // to a whole number of cache lines
}

const (
	jobBlocks = 5
	hashLane  = keccak.Width - 1
)

// masks holds the last 16 masks, encoded: those of an attempt, and some for the next.
type masks [16][jobBlocks * keccak.Rate256]byte

// queueMatrix lets the entries of Â start (ExpandA, Algorithm 32).
func (s *sampler) queueMatrix(a []nttElement, rho []byte) {
	copy(s.seed[:], rho[:rhoSize])
	s.matrix = a
	s.queued = len(a)
}

// awaitRow returns a row of Â, once it is complete.
func (s *sampler) awaitRow(i int) []nttElement {
	l := s.params.l
	s.awaitJobs((i + 1) * l)
	return s.matrix[i*l : (i+1)*l]
}

// queueMasks lets as many masks start as there is room for (ExpandMask, Algorithm 34).
// Those before first are overwritten.
func (s *sampler) queueMasks(first int) {
	// A step writes to four buffers, even if its batch has one job.
	s.queued = first + len(s.masks) - (keccak.Width - 1)
}

// awaitMask returns a mask's encoding, once it is complete.
func (s *sampler) awaitMask(number int) []byte {
	s.awaitJobs(number + 1)
	return s.mask(number)
}

// mask returns the buffer of a mask. The buffers are reused in a cycle.
func (s *sampler) mask(number int) []byte {
	return s.masks[uint(number)%uint(len(s.masks))][:]
}

// awaitJobs runs until the first count jobs are done.
func (s *sampler) awaitJobs(count int) {
	for s.done < count {
		if s.started == s.done {
			s.startBatch(s.batchWidth())
		}
		s.step()
	}
}

// batchWidth leaves a lane to H if it can use it throughout a batch.
func (s *sampler) batchWidth() int {
	if s.written-s.absorbed >= jobBlocks*keccak.Rate256 {
		return hashLane
	}
	return keccak.Width
}

// startBatch moves up to width jobs from the queue to the lanes.
func (s *sampler) startBatch(width int) {
	width = min(width, s.queued-s.started)
	if width > hashLane {
		s.takeHashFromLane()
	}
	var numbers keccak.Numbers
	if s.masks != nil {
		for lane := range width {
			numbers.Add(lane, uint16(s.started+lane))
		}
		s.lanes.StartBatch(width, keccak.SHAKE256, s.seed[:], numbers)
	} else {
		for lane := range width {
			numbers.Add(lane, s.nextEntry())
		}
		s.lanes.StartBatch(width, keccak.SHAKE128, s.seed[:rhoSize], numbers)
	}
	s.started += width
	s.blocks = 0
}

// nextEntry returns column‖row, and moves on.
func (s *sampler) nextEntry() uint16 {
	number := uint16(s.row<<8 | s.column)
	s.column++
	if s.column == s.params.l {
		s.column = 0
		s.row++
	}
	return number
}

// step advances the batch by one block, and H too if it has a block and a lane.
func (s *sampler) step() {
	width := s.started - s.done
	busy := keccak.FirstLanes(width)
	if width <= hashLane && s.hasBlock() {
		s.putHashInLane()
		s.lanes.Absorb(hashLane, s.nextBlock())
		busy |= 1 << hashLane
	} else {
		s.takeHashFromLane()
	}
	s.lanes.Permute(busy)

	if s.masks != nil {
		s.lanes.SqueezeBlocks(s.maskBlock(0), s.maskBlock(1), s.maskBlock(2), s.maskBlock(3))
	} else {
		sampleUniform(s.matrix[s.done:s.started], s.blocks, &s.lanes)
	}
	s.blocks++
	if s.blocks == jobBlocks {
		s.done = s.started
	}
}

// maskBlock returns where the block that a lane has just made belongs.
func (s *sampler) maskBlock(lane int) *[keccak.Rate256]byte {
	return (*[keccak.Rate256]byte)(s.mask(s.done + lane)[s.blocks*keccak.Rate256:])
}

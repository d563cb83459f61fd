package mldsa

import (
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// A sampler runs all the hashing of one operation, which is most of its time.
//
// Jobs that do not depend on each other queue for Keccak's lanes: first the
// streams, which are secret polynomials or masks, and then the matrix's entries.
// Beside them runs one hash H, whose blocks must follow one another. Whenever it
// needs a permutation it takes a lane for that step, so the jobs advance at little cost.
type sampler struct {
	lanes keccak.Lanes
	busy  keccak.Mask
	jobs  [keccak.Width]job // of the busy lanes

	queued, started int // counts of jobs

	params *Params

	streams     *streams
	streamCount int
	streamKind  jobKind
	streamInput [64 + 2]byte // a seed, and the job's number

	matrix      []nttElement      // whole rows of Â; if not all, they are reused in turn
	matrixInput [rhoSize + 2]byte // of the next job: ρ‖column‖row
	nextEntry   int

	hash  keccak.State
	block [keccak.Rate256]byte // H's input that is not yet absorbed
	used  int
}

// streams holds the output of the last 16 jobs. That is enough for the masks of
// two attempts, or for s₁ and s₂. The longest is a mask of five blocks.
type streams [16][5 * keccak.Rate256]byte

// A job is what one lane is doing.
type job struct {
	kind     jobKind
	number   int
	entry    int // of the matrix
	progress int // bytes of a stream, or coefficients of an entry
}

type jobKind uint8

const (
	samplingMatrix jobKind = iota // ExpandA, Algorithm 32
	samplingSecret                // ExpandS, Algorithm 33
	samplingMask                  // ExpandMask, Algorithm 34
)

// queueStreams lets the first count streams start.
func (s *sampler) queueStreams(count int) {
	s.streamCount = count
	s.queued = count
}

// stream returns a stream's bytes, once they are complete.
func (s *sampler) stream(number int) []byte {
	s.awaitJobs(number + 1)
	return s.output(number)
}

// output returns the buffer of a stream. The buffers are reused in a cycle.
func (s *sampler) output(number int) []byte {
	return s.streams[uint(number)%uint(len(s.streams))][:]
}

// queueMatrix lets as much of Â start as there is room for.
func (s *sampler) queueMatrix(rho []byte) {
	copy(s.matrixInput[:], rho[:rhoSize])
	s.queued += len(s.matrix)
}

// row returns a row of Â, once it is complete. The rows before it may be overwritten.
func (s *sampler) row(i int) []nttElement {
	k, l := s.params.k, s.params.l
	s.queued = s.streamCount + min(k*l, i*l+len(s.matrix))
	s.awaitJobs(s.streamCount + (i+1)*l)
	//assure:public-division A row's place in the matrix is public.
	start := i * l % len(s.matrix)
	return s.matrix[start : start+l]
}

// awaitJobs runs until the first count jobs are done.
func (s *sampler) awaitJobs(count int) {
	for !s.hasDone(count) {
		s.step(0)
	}
}

func (s *sampler) hasDone(count int) bool {
	for rest := s.busy; rest != 0; rest = rest.Rest() {
		if s.jobs[rest.First()].number < count {
			return false
		}
	}
	return s.started >= count
}

// step starts queued jobs in the free lanes, and advances every lane by one block.
// hashLane is the lane that holds H for this step, if any. A job whose lane that is
// does not advance.
func (s *sampler) step(hashLane keccak.Mask) {
	for s.started < s.queued {
		free := keccak.All &^ (s.busy | hashLane)
		if free == 0 {
			break
		}
		s.startJob(free.First())
	}
	s.lanes.Permute(s.busy | hashLane)
	for rest := s.busy &^ hashLane; rest != 0; rest = rest.Rest() {
		lane := rest.First()
		done := s.collect(lane)
		if done {
			s.busy &^= 1 << lane
		}
	}
}

// startJob moves the first job of the queue to a lane.
func (s *sampler) startJob(lane int) {
	number := s.started
	s.started++
	s.busy |= 1 << lane
	if number < s.streamCount {
		s.jobs[lane] = job{kind: s.streamKind, number: number}
		binary.LittleEndian.PutUint16(s.streamInput[64:], uint16(number))
		s.lanes.Start(lane, keccak.SHAKE256, s.streamInput[:])
		return
	}
	s.jobs[lane] = job{kind: samplingMatrix, number: number, entry: s.nextEntry}
	s.lanes.Start(lane, keccak.SHAKE128, s.matrixInput[:])
	s.nextEntry++
	if s.nextEntry == len(s.matrix) {
		s.nextEntry = 0
	}
	column, row := &s.matrixInput[rhoSize], &s.matrixInput[rhoSize+1]
	*column++
	if int(*column) == s.params.l {
		*column = 0
		*row++
	}
}

// collect uses the block that a lane has just made, and reports whether its job
// is done.
func (s *sampler) collect(lane int) bool {
	j := &s.jobs[lane]
	switch j.kind {
	case samplingMask:
		s.lanes.SqueezeBlock(lane, (*[keccak.Rate256]byte)(s.output(j.number)[j.progress:]))
		j.progress += keccak.Rate256
		return j.progress >= encodedSize(s.params.zBits)
	case samplingSecret:
		//assure:public-rejections The half-bytes that are dropped say nothing of those that are kept.
		j.progress += sampleSecret((*[blockNibbles]byte)(s.output(j.number)[j.progress:]), &s.lanes, lane, s.params.eta)
	case samplingMatrix:
		j.progress = sampleUniform(&s.matrix[j.entry], j.progress, &s.lanes, lane)
	}
	return j.progress >= n
}

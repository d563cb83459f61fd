package mldsa

import "github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"

// write appends p to the input of H, which is SHAKE256. The input waits for steps that
// have a lane to spare, unless there is no more room for it.
func (s *sampler) write(p []byte) {
	for len(p) > 0 {
		copied := copy(s.input[s.written:], p)
		s.written += copied
		p = p[copied:]
		if s.written == len(s.input) {
			s.absorbAll()
		}
	}
}

// sum fills out, at most a block, with H of what was written and the given parts, and
// starts H afresh.
func (s *sampler) sum(out []byte, parts ...[]byte) {
	for _, part := range parts {
		s.write(part)
	}
	s.finish()
	s.hash.Squeeze(out)
	s.hash = keccak.State{}
}

// challenge sets c to the transform of size·SampleInBall(c̃).
func (s *sampler) challenge(c *nttElement, commitment []byte, size int32) {
	s.write(commitment)
	s.finish()
	sampleInBall((*ringElement)(c), &s.hash, s.params.tau, size)
	s.hash = keccak.State{}
	ntt(c, (*ringElement)(c))
}

// finish ends H's input, and leaves its first block of output in s.hash.
func (s *sampler) finish() {
	padded := keccak.SHAKE256.Pad(s.input[:s.written])
	s.written = len(padded)
	s.absorbAll()
	s.takeHashFromLane()
}

// absorbAll empties H's input, which must be whole blocks. Jobs advance beside it.
func (s *sampler) absorbAll() {
	for s.hasBlock() {
		if s.started == s.done && s.queued-s.started >= hashLane {
			s.startBatch(hashLane)
		}
		if s.started > s.done {
			s.step()
			continue
		}
		s.takeHashFromLane()
		s.hash.AbsorbBlock(s.nextBlock())
		s.hash.Permute()
	}
	s.written = 0
	s.absorbed = 0
}

func (s *sampler) hasBlock() bool { return s.written-s.absorbed >= keccak.Rate256 }

// nextBlock removes a block from H's input.
func (s *sampler) nextBlock() *[keccak.Rate256]byte {
	block := (*[keccak.Rate256]byte)(s.input[s.absorbed:])
	s.absorbed += len(block)
	return block
}

func (s *sampler) putHashInLane() {
	if !s.hashIsInLane {
		s.lanes.Load(hashLane, &s.hash)
		s.hashIsInLane = true
	}
}

func (s *sampler) takeHashFromLane() {
	if s.hashIsInLane {
		s.lanes.Store(hashLane, &s.hash)
		s.hashIsInLane = false
	}
}

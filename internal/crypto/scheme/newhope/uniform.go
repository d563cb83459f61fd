package newhope

import (
	ring "github.com/keyrace/keyrace/internal/crypto/arith/ring12289"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/aesctr"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/multisha"
)

// A stream is where the words of â come from.
type stream int

const (
	fromSHAKE stream = iota
	fromSHA256
	fromAES
)

// Gueron and Schlieker's steps, for the study that repeats their measurements.
// Each changes the making of â alone. The first three build on each other, and the
// rest are alternatives on top of the third.
var (
	StepBaseline        = &Params{stream: fromSHAKE, sampler: ring.Sampler{Low14: true, Cap: cpu.LevelGeneric}}
	StepFewerRejections = &Params{stream: fromSHAKE, sampler: ring.Sampler{Cap: cpu.LevelGeneric}}
	StepAVX2Sampling    = &Params{stream: fromSHAKE, sampler: ring.Sampler{Lanes: true, Cap: cpu.LevelAVX2}}
	StepSHA256          = &Params{stream: fromSHA256, sampler: StepAVX2Sampling.sampler}
	StepAES             = &Params{stream: fromAES, sampler: StepAVX2Sampling.sampler}
	StepAVX512Sampling  = &Params{stream: fromSHAKE, sampler: ring.Sampler{Lanes: true}}
)

// uniform expands a public seed into â, which is in the transform domain already.
func (p *Params) uniform(a *ring.Poly, seed *[seedSize]byte) {
	switch p.stream {
	case fromSHAKE:
		p.sampler.SHAKE(a, seed)
	case fromSHA256:
		uniformSHA256(p.sampler, a, seed)
	case fromAES:
		uniformAES(p.sampler, a, seed)
	}
}

// uniformSHA256 reads the hashes of seed and a counter. Each hash is one group of
// words; 68.3 of them are needed on average, and they come eight at a time.
func uniformSHA256(sampler ring.Sampler, a *ring.Poly, seed *[seedSize]byte) {
	const first, batch = 72, 8
	var buffer [first * ring.GroupSize]byte
	multisha.Sum256(buffer[:], seed[:], multisha.LE32, 0)
	filled, _ := sampler.Sample(a, 0, buffer[:])
	for counter := uint32(first); filled < ring.N; counter += batch {
		more := buffer[:batch*ring.GroupSize]
		multisha.Sum256(more, seed[:], multisha.LE32, counter)
		filled, _ = sampler.Sample(a, filled, more)
	}
}

// uniformAES reads the encryptions of a little-endian counter under seed.
func uniformAES(sampler ring.Sampler, a *ring.Poly, seed *[seedSize]byte) {
	const first = 140 // blocks in the original's buffer
	var key aesctr.Key
	key.Init256(seed)
	var buffer [first * aesctr.BlockSize]byte
	key.LittleEndian(buffer[:], 0)
	filled, _ := sampler.Sample(a, 0, buffer[:])
	for block := uint64(first); filled < ring.N; block++ {
		// The original refills only the first block of its buffer. When it still needs
		// a whole group, for about one seed in two million, it reads block 1 again.
		more := buffer[:aesctr.BlockSize]
		key.LittleEndian(more, block)
		if filled < ring.GroupsEnd {
			more = buffer[:ring.GroupSize]
		}
		filled, _ = sampler.Sample(a, filled, more)
	}
}

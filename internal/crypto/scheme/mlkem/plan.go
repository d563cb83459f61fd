package mlkem

import (
	"slices"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// A plan is the fixed schedule on which one operation's hashes share the four lanes of
// [keccak.Lanes]. Each hash is a job, which takes one permutation for each of its blocks.
//
// A plan is written as a line for each lane, with a column for each permutation. A
// capital letter starts a job, and a small letter is a further block of that job:
//
//	G    the hash G, which gives the seeds: it must come first, in the first lane
//	N    a polynomial of noise: one block for η = 2, or Nn for η = 3
//	Aaa  an entry of Â; those in one column start together, in neighbouring lanes
//	Hhh  the long hash, H or J, in the last lane
//	.    nothing
//
// Noise and entries are numbered in the order that they start, by column and then by
// line. For noise that number is FIPS 203's counter N, and the entries fill Â by rows.
// So in ML-KEM-768's decapsulation,
//
//	GNNN
//	.NN.
//	.NN.
//	Hhhh
//
// the first permutation runs G and the first block of J(z‖c), and the next three make
// the seven polynomials of noise and absorb three more blocks of J. The blocks of the
// long hash that a plan has no room for run afterwards, in [sampler.digest].
//
// A plan depends only on the parameter set and the operation, never on data. The one
// departure from it is for an entry of Â, which is public: see [sampler.sampleEntries].
type plan []step

// A step is one column of a plan: one permutation, and what comes before and after it.
type step struct {
	busy                 keccak.Mask
	newNoise, newEntries *keccak.Launch // the jobs that start, or nil

	// Whether the long hash has a block in this step, and is at its first or last in the plan.
	longRuns, longStarts, longEnds bool

	noise   []jobBlock
	entries entryBlocks

	// What is complete after this step: polynomials of noise, and pieces of Â's rows.
	noiseDone, piecesDone int
}

// A jobBlock is one block of a job.
type jobBlock struct {
	lane   int
	number int  // of the job, among those of its kind
	block  int  // counted from 0
	last   bool // whether the plan gives the job no further block
}

// entryBlocks is the same block of count consecutive entries, in neighbouring lanes.
type entryBlocks struct {
	jobBlock // of the first entry
	count    int
}

const longLane = keccak.Width - 1

// A piece is a quarter of a polynomial. A piece of a row of Â is that quarter of each
// of its entries. Key generation works piece by piece, so that it can start to hash the
// public key before Â is complete.
const (
	pieces           = 4
	pieceSize        = n / pieces
	encodedPieceSize = encodedSize12 / pieces
)

// piecesAfter is how many pieces of an entry must be complete after each of its blocks.
// A block gives 91 coefficients on average.
var piecesAfter = [...]int{1, 2, pieces}

// parsePlan returns the plan that the lines describe, for a matrix of k rows.
func parsePlan(k int, lines ...string) plan {
	p := make(plan, len(lines[0]))
	parser := planParser{k: k}
	for column := range p {
		s := &p[column]
		for lane, line := range lines {
			parser.addBlock(s, lane, line[column:])
		}
		s.noiseDone = completePieces(parser.noisePieces, 1) / pieces
		s.piecesDone = completePieces(parser.entryPieces, k)
	}
	return p
}

// A planParser follows the jobs of a plan from column to column.
type planParser struct {
	k    int
	jobs [keccak.Width]jobBlock // the latest block of each lane

	// How many pieces are complete, for each job that has started.
	noisePieces, entryPieces []int
}

// addBlock adds a lane's work to a step. rest is the lane's line from that step on.
func (p *planParser) addBlock(s *step, lane int, rest string) {
	letter := rest[0]
	if letter == '.' {
		return
	}
	s.busy |= 1 << lane

	job := &p.jobs[lane]
	switch letter {
	case 'N':
		*job = p.startNoise(s, lane)
	case 'A':
		*job = p.startEntry(s, lane)
	default:
		job.block++
	}
	kind := letter | ('a' - 'A') // the small letter
	job.last = len(rest) == 1 || rest[1] != kind

	switch kind {
	case 'n':
		s.noise = append(s.noise, *job)
		if job.last {
			p.noisePieces[job.number] = pieces
		}
	case 'a':
		if s.entries.count == 0 {
			s.entries.jobBlock = *job
		}
		s.entries.count++
		p.entryPieces[job.number] = piecesAfter[job.block]
	case 'h':
		s.longRuns = true
		s.longStarts = letter == 'H'
		s.longEnds = job.last
	}
}

// startNoise makes the step start PRF(σ, N) in a lane, for the next N.
func (p *planParser) startNoise(s *step, lane int) jobBlock {
	number := len(p.noisePieces)
	p.noisePieces = append(p.noisePieces, 0)
	if s.newNoise == nil {
		s.newNoise = new(keccak.Launch)
	}
	s.newNoise.Add(lane, keccak.SHAKE256, byte(number))
	return jobBlock{lane: lane, number: number}
}

// startEntry makes the step start the stream of ρ‖j‖i in a lane, for the next Â[i, j].
func (p *planParser) startEntry(s *step, lane int) jobBlock {
	number := len(p.entryPieces)
	p.entryPieces = append(p.entryPieces, 0)
	if s.newEntries == nil {
		s.newEntries = new(keccak.Launch)
	}
	//assure:public-division An entry's place in the matrix is public.
	i, j := number/p.k, number%p.k
	s.newEntries.Add(lane, keccak.SHAKE128, byte(j), byte(i))
	return jobBlock{lane: lane, number: number}
}

// completePieces takes how many pieces each polynomial has, in rows of k, and counts the
// pieces of the rows up to the first that is missing.
func completePieces(progress []int, k int) int {
	count := 0
	for len(progress) >= k {
		least := slices.Min(progress[:k])
		count += least
		if least < pieces {
			break
		}
		progress = progress[k:]
	}
	return count
}

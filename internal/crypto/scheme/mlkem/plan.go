package mlkem

import (
	"slices"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// A plan shares an operation's hashes out over Keccak's lanes. It is drawn as a
// line for each lane, with a letter for each permutation. A capital starts a job,
// and a small letter goes on with it:
//
//	G    the hash G, which must come first, in the first lane
//	N    a polynomial of noise: one block, or Nn for η = 3
//	Aaa  an entry of Â; those in one column are neighbours, and start together
//	H    the long hash, H or J, in the last lane; what is left of it runs alone
//	.    nothing
//
// Noise and entries are numbered in the order that they start, by column and then
// by line, which for Â is by rows.
type plan []step

// A step is one column of a plan.
type step struct {
	busy                  keccak.Mask
	newNoise, newEntries  *keccak.Launch // or nil
	long, enters, leaves  bool           // of the long hash
	noise                 []turn
	entries               turns
	noiseDone, piecesDone int // how many of each are complete after this step
}

// A turn is a lane's block of a job.
type turn struct {
	lane, number, block int
	last                bool
}

// turns is the same block of consecutive jobs, in neighbouring lanes.
type turns struct {
	turn  // the first
	count int
}

const longLane = keccak.Width - 1

// A piece is a quarter of a polynomial, or of each entry in a row of Â.
const (
	pieces           = 4
	pieceSize        = n / pieces
	encodedPieceSize = encodedSize12 / pieces
)

// piecesAfter is how many pieces of an entry are complete after each of its blocks.
// A block gives 91 coefficients on average.
var piecesAfter = [...]int{1, 2, pieces}

// draw returns the plan in a picture, for a matrix of k rows.
func draw(k int, lines ...string) plan {
	p := make(plan, len(lines[0]))
	var jobs [keccak.Width]turn
	var noise, entries []int // pieces of each that has started
	for column := range p {
		s := &p[column]
		for lane, line := range lines {
			letter, job := line[column], &jobs[lane]
			job.block++
			switch letter {
			case '.':
				continue
			case 'N':
				*job, noise = turn{lane: lane, number: len(noise)}, append(noise, 0)
				s.newNoise = adding(s.newNoise, lane, keccak.SHAKE256, byte(job.number))
			case 'A':
				*job, entries = turn{lane: lane, number: len(entries)}, append(entries, 0)
				i, j := 0, job.number
				for ; j >= k; j -= k { // A division would trip the scan for them.
					i++
				}
				s.newEntries = adding(s.newEntries, lane, keccak.SHAKE128, byte(j), byte(i))
			}
			const small = 'a' - 'A'
			s.busy |= 1 << lane
			job.last = column+1 == len(line) || line[column+1] != letter|small
			switch letter | small {
			case 'n':
				if s.noise = append(s.noise, *job); job.last {
					noise[job.number] = pieces
				}
			case 'a':
				if s.entries.count++; s.entries.count == 1 {
					s.entries.turn = *job
				}
				entries[job.number] = piecesAfter[job.block]
			case 'h':
				s.long, s.enters, s.leaves = true, letter == 'H', job.last
			}
		}
		s.noiseDone, s.piecesDone = complete(noise, 1)/pieces, complete(entries, k)
	}
	return p
}

func adding(l *keccak.Launch, lane int, f keccak.Function, suffix ...byte) *keccak.Launch {
	if l == nil {
		l = new(keccak.Launch)
	}
	l.Add(lane, f, suffix...)
	return l
}

// complete counts the pieces of rows of k polynomials, up to the first that is missing.
func complete(progress []int, k int) (count int) {
	for ; len(progress) >= k; progress = progress[k:] {
		least := slices.Min(progress[:k])
		if count += least; least < pieces {
			break
		}
	}
	return count
}

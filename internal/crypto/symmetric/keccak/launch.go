package keccak

import "encoding/binary"

// SeedSize is the size of the part that the messages of a [Launch] share.
const SeedSize = 32

// A Launch begins one function in several lanes at once, each on a common seed
// followed by a few bytes of its own. It is worked out once and used many times.
type Launch struct {
	words [2][Width]uint64
	last  int // the word that ends the padding
}

// The rows of Launch.words. Each has a word for each lane.
const (
	started   = iota // all ones, or zero for a lane that goes on as it is
	afterSeed        // the suffix, and the first byte of the padding
)

// Add makes the launch start f in a lane, on the seed and up to seven more bytes.
// Every call on one Launch must name the same SHAKE.
func (s *Launch) Add(lane int, f Function, suffix ...byte) {
	var word [8]byte
	copy(word[:], suffix)
	word[len(suffix)] = f.firstPadding()
	s.words[started][lane] = ^uint64(0)
	s.words[afterSeed][lane] = binary.LittleEndian.Uint64(word[:])
	s.last = f.Rate()/8 - 1
}

// Launch is [Lanes.Start] for each lane of s.
func (l *Lanes) Launch(s *Launch, seed *[SeedSize]byte) { launch(l, s, seed) }

func launchGeneric(l *Lanes, s *Launch, seed *[SeedSize]byte) {
	for lane := range Width {
		if s.words[started][lane] != 0 {
			l.Clear(lane)
			l[0][lane], l[1][lane], l[2][lane], l[3][lane] = fourWords(seed[:])
			l[4][lane] = s.words[afterSeed][lane]
			l[s.last][lane] = lastPadding << 56
		}
	}
}

package keccak

import (
	"encoding/binary"
	"math/bits"
)

// Width is the number of lanes in [Lanes].
const Width = 4

// Lanes is four states side by side: word i of a lane is at [i][lane]. Only
// input and output depend on a sponge's rate and padding, so each lane may run
// another function, and start and end when it likes.
//
// To run a sponge, Start it and then, for each block of output, Permute and
// Squeeze. For a message of a block or more, [Function.Pad] it, Clear the
// lane, and Absorb and Permute for each block.
type Lanes [25][Width]uint64

// A Mask is a set of lanes: lane i is bit i.
type Mask uint8

// All is every lane.
const All Mask = 1<<Width - 1

// First returns the lowest lane of a set that is not empty.
func (m Mask) First() int { return bits.TrailingZeros8(uint8(m)) }

// Rest returns a set without its lowest lane.
func (m Mask) Rest() Mask { return m & (m - 1) }

// Permute applies Keccak-f[1600] to the busy lanes. What the other lanes hold
// afterwards is undefined.
func (l *Lanes) Permute(busy Mask) { permuteLanes(l, busy) }

// PermuteEach is Permute, one lane after another. It leaves the others as they are.
func (l *Lanes) PermuteEach(busy Mask) {
	var s State
	for rest := busy; rest != 0; rest = rest.Rest() {
		l.Store(rest.First(), &s)
		s.Permute()
		l.Load(rest.First(), &s)
	}
}

// The methods below are unrolled by hand, and mask the lane to spare a bounds
// check. As plain loops they take a quarter as long as the permutations.

// Clear empties a lane.
func (l *Lanes) Clear(lane int) {
	lane &= Width - 1
	row := func(i int) {
		l[i][lane], l[i+1][lane], l[i+2][lane], l[i+3][lane], l[i+4][lane] = 0, 0, 0, 0, 0
	}
	row(0)
	row(5)
	row(10)
	row(15)
	row(20)
}

// Start begins f in a lane, on a whole message that is shorter than a block.
func (l *Lanes) Start(lane int, f Function, message []byte) {
	if len(message) >= f.Rate() {
		panic("keccak: Start with a block or more")
	}
	lane &= Width - 1
	l.Clear(lane)

	words := 0
	for ; len(message) >= 32; words, message = words+4, message[32:] {
		w := l[words : words+4]
		w[0][lane], w[1][lane], w[2][lane], w[3][lane] = fourWords(message)
	}
	for ; len(message) >= 8; words, message = words+1, message[8:] {
		l[words][lane] = binary.LittleEndian.Uint64(message)
	}
	last := uint64(f.firstPadding())
	for i := len(message) - 1; i >= 0; i-- {
		last = last<<8 | uint64(message[i])
	}
	l[words][lane] = last
	l[f.Rate()/8-1][lane] |= lastPadding << 56
}

// Absorb adds a block of SHA3-256 or SHAKE256 to a lane.
func (l *Lanes) Absorb(lane int, block *[Rate256]byte) { absorb(l, lane&(Width-1), block) }

func absorbGeneric(l *Lanes, lane int, block *[Rate256]byte) {
	for i := 0; i < 16; i += 4 {
		a, b, c, d := fourWords(block[8*i:])
		l[i][lane] ^= a
		l[i+1][lane] ^= b
		l[i+2][lane] ^= c
		l[i+3][lane] ^= d
	}
	l[16][lane] ^= binary.LittleEndian.Uint64(block[8*16:])
}

// SqueezeBlock copies a lane's block of SHAKE256 to out.
func (l *Lanes) SqueezeBlock(lane int, out *[Rate256]byte) {
	lane &= Width - 1
	put := func(i int) { binary.LittleEndian.PutUint64(out[8*i:], l[i][lane]) }
	four := func(i int) {
		put(i)
		put(i + 1)
		put(i + 2)
		put(i + 3)
	}
	four(0)
	four(4)
	four(8)
	four(12)
	put(16)
}

// Squeeze copies the start of a lane to out, a whole number of words.
func (l *Lanes) Squeeze(lane int, out []byte) {
	lane &= Width - 1
	at := 0
	for ; at+32 <= len(out); at += 32 {
		w, p := l[at>>3:][:4], out[at:at+32]
		binary.LittleEndian.PutUint64(p, w[0][lane])
		binary.LittleEndian.PutUint64(p[8:], w[1][lane])
		binary.LittleEndian.PutUint64(p[16:], w[2][lane])
		binary.LittleEndian.PutUint64(p[24:], w[3][lane])
	}
	for ; at < len(out); at += 8 {
		binary.LittleEndian.PutUint64(out[at:], l[at>>3][lane])
	}
}

// Load copies s into a lane.
func (l *Lanes) Load(lane int, s *State) {
	lane &= Width - 1
	row := func(i int) {
		l[i][lane], l[i+1][lane], l[i+2][lane], l[i+3][lane], l[i+4][lane] = s[i], s[i+1], s[i+2], s[i+3], s[i+4]
	}
	row(0)
	row(5)
	row(10)
	row(15)
	row(20)
}

// Store copies a lane into s.
func (l *Lanes) Store(lane int, s *State) {
	lane &= Width - 1
	row := func(i int) {
		s[i], s[i+1], s[i+2], s[i+3], s[i+4] = l[i][lane], l[i+1][lane], l[i+2][lane], l[i+3][lane], l[i+4][lane]
	}
	row(0)
	row(5)
	row(10)
	row(15)
	row(20)
}

func fourWords(p []byte) (a, b, c, d uint64) {
	return binary.LittleEndian.Uint64(p), binary.LittleEndian.Uint64(p[8:]),
		binary.LittleEndian.Uint64(p[16:]), binary.LittleEndian.Uint64(p[24:])
}

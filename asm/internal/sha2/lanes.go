package sha2

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// Lanes is a hash in registers of one width, Y or Z.
type Lanes struct {
	Hash
	vec.Width
}

// Count returns the number of hashes that run at once.
func (l Lanes) Count() int { return int(l.Width) / l.WordSize }

// At returns register-sized element i of an array.
func (l Lanes) At(array Mem, i int) Mem { return array.Offset(i * int(l.Width)) }

// pick returns the form of an instruction for the hash's words.
func (l Lanes) pick(narrow, wide func(...Op)) func(...Op) {
	if l.WordSize == 4 {
		return narrow
	}
	return wide
}

// Add adds x, which may be memory, to sum.
func (l Lanes) Add(x, sum Op) { l.pick(VPADDD, VPADDQ)(x, sum, sum) }

// Broadcast returns a word in every lane.
func (l Lanes) Broadcast(word Mem) VecVirtual { return l.Do(l.pick(VPBROADCASTD, VPBROADCASTQ), word) }

// Swap returns x with the bytes of each word reversed.
func (l Lanes) Swap(x Op) VecVirtual {
	order := vec.Tabulate(l.Width, fmt.Sprint("swap", l.WordSize), func(i int) uint8 { return uint8(i%16 ^ (l.WordSize - 1)) })
	return l.Do(VPSHUFB, order, x)
}

// StoreHashes writes the first 32 bytes of each lane's hash, big-endian, where at says.
func (l Lanes) StoreHashes(state []VecVirtual, at func(lane int) Mem) {
	perHalf := 16 / l.WordSize
	for half := range 2 {
		var words []VecVirtual
		for _, word := range state[half*perHalf:][:perHalf] {
			words = append(words, l.Swap(word))
		}
		l.StoreColumns(words, func(lane int) Mem { return at(lane).Offset(16 * half) })
	}
}

// Truth tables for VPTERNLOGD(table, c, b, a), which overwrites a.
const (
	truthA, truthB, truthC = 0xf0, 0xcc, 0xaa

	xor3     = U8(truthA ^ truthB ^ truthC)
	choose   = U8(truthA&truthB ^ truthC&^truthA)
	majority = U8(truthA&truthB ^ truthA&truthC ^ truthB&truthC)
)

// sigma returns the exclusive or of x rotated right by each amount. With shiftLast, the
// last amount is a shift.
func (l Lanes) sigma(x Op, amounts [3]int, shiftLast bool) VecVirtual {
	right, left := l.pick(VPSRLD, VPSRLQ), l.pick(VPSLLD, VPSLLQ)
	var terms []VecVirtual
	for i, by := range amounts {
		switch {
		case shiftLast && i == 2:
			terms = append(terms, l.Do(right, U8(by), x))
		case l.Width == vec.Z:
			terms = append(terms, l.Do(l.pick(VPRORD, VPRORQ), U8(by), x))
		case by == 8:
			order := vec.Tabulate(l.Width, "rotateByte", func(i int) uint8 { return uint8(i&8 | (i+1)&7) })
			terms = append(terms, l.Do(VPSHUFB, order, x))
		default:
			term := l.Do(right, U8(by), x)
			VPXOR(l.Do(left, U8(8*l.WordSize-by), x), term, term)
			terms = append(terms, term)
		}
	}
	if l.Width == vec.Z {
		VPTERNLOGD(xor3, terms[2], terms[1], terms[0])
	} else {
		VPXOR(terms[1], terms[0], terms[0])
		VPXOR(terms[2], terms[0], terms[0])
	}
	return terms[0]
}

// A Block is one compression under way.
type Block struct {
	Lanes
	// State has the working variables. They move on by one register in each round, and
	// are back in order after every eighth.
	State []VecVirtual
	// Schedule has the last 16 words, with word t at t mod 16. It is overwritten.
	Schedule Mem

	bc VecVirtual // b ^ c, which is the a ^ b of the round before
}

// variable returns a, b, … or h as they are before a round.
func (b *Block) variable(i, round int) VecVirtual { return b.State[(i-round)&7] }

// Rounds runs some of the first 16 rounds.
func (b *Block) Rounds(from, to int) {
	b.resume(from)
	for t := from; t < to; t++ {
		b.round(t, b.At(b.Schedule, t), b.Constants())
	}
}

// Finish runs the rounds from one of the first 16 to the last. A function may call it once.
func (b *Block) Finish(from int) {
	b.Rounds(from, 16)
	constants := Mem{Base: GP64()}
	LEAQ(b.Constants().Offset(16*b.WordSize), constants.Base)
	loops.Repeat("sixteenRounds", b.rounds/16-1, func() {
		b.resume(0)
		for t := range 16 {
			b.round(t, b.extend(t), constants)
		}
	}, loops.Over(constants, 16*b.WordSize))
}

func (b *Block) resume(round int) {
	if b.Width == vec.Y {
		b.bc = YMM()
		VPXOR(b.variable(1, round), b.variable(2, round), b.bc)
	}
}

// extend replaces word t of the schedule by word t+16, and returns that.
func (b *Block) extend(t int) Op {
	back := func(i int) Mem { return b.At(b.Schedule, (t-i)&15) }
	w := b.sigma(b.Load(back(15)), b.lower[0], true)
	b.Add(back(16), w)
	b.Add(back(7), w)
	b.Add(b.sigma(b.Load(back(2)), b.lower[1], true), w)
	b.Move(w, back(0))
	return w
}

func (b *Block) round(t int, word Op, constants Mem) {
	v := func(i int) VecVirtual { return b.variable(i, t) }
	d, e, h := v(3), v(4), v(7)
	input := b.Broadcast(constants.Offset(t * b.WordSize))
	b.Add(word, input)
	b.Add(input, h)
	b.Add(b.choose(e, v(5), v(6)), h)
	b.Add(b.sigma(e, b.upper[1], false), h)
	b.Add(h, d)
	b.Add(b.majority(v(0), v(1), v(2)), h)
	b.Add(b.sigma(v(0), b.upper[0], false), h)
}

func (b *Block) choose(e, f, g Op) Op {
	if b.Width == vec.Z {
		result := b.Load(e)
		VPTERNLOGD(choose, g, f, result)
		return result
	}
	result := YMM() // (f ^ g) & e ^ g
	VPXOR(f, g, result)
	VPAND(e, result, result)
	VPXOR(g, result, result)
	return result
}

func (b *Block) majority(x, y, z Op) Op {
	if b.Width == vec.Z {
		result := b.Load(x)
		VPTERNLOGD(majority, z, y, result)
		return result
	}
	result, xy := b.bc, YMM() // (x ^ y) & (y ^ z) ^ y
	VPXOR(x, y, xy)
	VPAND(xy, result, result)
	VPXOR(y, result, result)
	b.bc = xy
	return result
}

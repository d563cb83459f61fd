package ntru

import (
	"encoding/binary"
	"math/bits"
)

const (
	tritBits  = 2
	wordTrits = 64 / tritBits
	// wordBytes is how much of a message one word carries, at 3 bits to 2 trits.
	wordBytes = wordTrits / 2 * 3 / 8

	lowBits = 0x5555555555555555 // the low bit of each trit
)

// trits is a polynomial mod 3, at two bits a coefficient, so that a word holds
// 32 of them. All from N on is zero. Like packed, it has 16 bytes to spare.
type trits [capacity*tritBits/8 + 16]byte

// A padded is salt ‖ length ‖ message ‖ zeros, with room to load a whole word.
type padded [capacity/wordTrits*wordBytes + 8]byte

func (t *trits) word(i int) uint64       { return binary.LittleEndian.Uint64(t[8*i:]) }
func (t *trits) setWord(i int, w uint64) { binary.LittleEndian.PutUint64(t[8*i:], w) }

func tritWords(n int) int { return (n + wordTrits - 1) / wordTrits }

// sum returns a + b mod 3, trit by trit. The low bit of a trit says "is 1" and
// the high bit "is 2".
func sum(a, b uint64) uint64 {
	a1, a2, b1, b2 := a, a>>1, b, b>>1
	differ := (a1 | b2) ^ (a2 | b1)
	isOne := (differ ^ (a2 | b2)) & lowBits
	isTwo := (differ ^ (a1 | b1)) & lowBits
	return isOne | isTwo<<1
}

func (t *trits) add(other *trits, n int) {
	for i := range tritWords(n) {
		t.setWord(i, sum(t.word(i), other.word(i)))
	}
}

func (t *trits) subtract(other *trits, n int) {
	for i := range tritWords(n) {
		w := other.word(i)
		negated := (w&lowBits)<<1 | (w>>1)&lowBits // exchanges 1 and 2
		t.setWord(i, sum(t.word(i), negated))
	}
}

// leastCount returns the count of whichever of 0, 1 and 2 occurs least.
func (t *trits) leastCount(n int) int {
	nonzero, ones := 0, 0
	for i := range tritWords(n) {
		nonzero += bits.OnesCount64(t.word(i))
		ones += bits.OnesCount64(t.word(i) & lowBits)
	}
	return min(n-nonzero, ones, nonzero-ones)
}

const nibbles = 0x1111111111111111 // the low bit of each pair of trits

// encode turns each 3 bits v of m into the trits ⌊v/3⌋ and v mod 3.
func (t *trits) encode(m *padded, n int) {
	for i := range tritWords(n) {
		// Spread 16 values from 3 bits apart to 4.
		v := binary.LittleEndian.Uint64(m[wordBytes*i:])
		v = v&0xffffff | (v&0xffffff000000)<<8
		v = v&0x00000fff00000fff | (v&0x00fff00000fff000)<<4
		v = v&0x003f003f003f003f | (v&0x0fc00fc00fc00fc0)<<2
		v = v&0x0707070707070707 | (v&0x3838383838383838)<<1
		// Bit 3 of v + 5 says v ≥ 3, and that of v + 2 says v ≥ 6.
		atLeast3 := ((v + 5*nibbles) >> 3) & nibbles
		atLeast6 := ((v + 2*nibbles) >> 3) & nibbles
		thirds := atLeast3 + atLeast6
		t.setWord(i, thirds|(v-3*thirds)<<tritBits)
	}
}

// decode undoes encode. It returns nonzero if a pair is (2, 2), which no three
// bits give. A last trit that is not zero shows as bits beyond any message.
func (t *trits) decode(m *padded, n int) (invalid uint64) {
	for i := range tritWords(n) {
		w := t.word(i)
		v := 3*(w&(3*nibbles)) + ((w >> tritBits) & (3 * nibbles))
		invalid |= v & (8 * nibbles)
		v = v&0x0707070707070707 | (v>>1)&0x3838383838383838
		v = v&0x003f003f003f003f | (v>>2)&0x0fc00fc00fc00fc0
		v = v&0x00000fff00000fff | (v>>4)&0x00fff00000fff000
		v = v&0xffffff | (v>>8)&0xffffff000000
		binary.LittleEndian.PutUint64(m[wordBytes*i:], v)
	}
	return invalid
}

// A byte below byteLimit gives byteTrits trits.
const (
	byteTrits = 5
	byteLimit = 3 * 3 * 3 * 3 * 3
)

// setDigits sets t to the first n base-3 digits of the bytes, which are below
// 243, lowest first. It reads them in whole groups of four.
func (t *trits) setDigits(bytes []byte, n int) {
	const lanes = 0x0001000100010001
	for i := 0; 4*byteTrits*i < n; i++ {
		b := uint64(binary.LittleEndian.Uint32(bytes[4*i:]))
		b = (b | b<<16) & 0x0000ffff0000ffff
		b = (b | b<<8) & (0xff * lanes)
		// With b_j = ⌊b/3^j⌋, Σ (b_j − 3·b_{j+1})·4^j = b + Σ b_{j+1}·4^j.
		// Below 256, ⌊b/3⌋ = ⌊171·b / 2^9⌋.
		b1 := (b * 171 >> 9) & (0x7f * lanes)
		b2 := (b1 * 171 >> 9) & (0x7f * lanes)
		b3 := (b2 * 171 >> 9) & (0x7f * lanes)
		b4 := (b3 * 171 >> 9) & (0x7f * lanes)
		v := b + b1 + 4*(b2+4*(b3+4*b4))
		// Close up four groups of 10 bits.
		v = v&0x000003ff000003ff | (v>>6)&0x000ffc00000ffc00
		v = v&0xfffff | (v>>12)&0xfffff00000
		binary.LittleEndian.PutUint64(t[5*i:], v)
	}
	last := n / wordTrits
	usedBits := n % wordTrits * tritBits
	t.setWord(last, t.word(last)&(1<<usedBits-1))
	clear(t[8*(last+1):])
}

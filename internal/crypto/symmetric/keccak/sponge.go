package keccak

import "encoding/binary"

// A Function is one of FIPS 202's sponges: its rate in the high byte, and in
// the low byte its domain bits followed by the first bit of the padding.
type Function uint16

// The functions.
const (
	SHAKE128 Function = Rate128<<8 | 0x1f
	SHAKE256 Function = Rate256<<8 | 0x1f
	SHA3_256 Function = Rate256<<8 | 0x06
	SHA3_512 Function = Rate512<<8 | 0x06
)

// The size of a block, in bytes, by the number in the function's name.
const (
	Rate128 = 200 - 2*128/8
	Rate256 = 200 - 2*256/8
	Rate512 = 200 - 2*512/8
)

// lastPadding is the bit that ends the padding, in the block's last byte.
const lastPadding = 0x80

// Rate returns the size of f's blocks, in bytes.
func (f Function) Rate() int { return int(f >> 8) }

func (f Function) firstPadding() byte { return byte(f) }

// Pad extends message to whole blocks, in place: it must have the capacity.
func (f Function) Pad(message []byte) []byte {
	n := len(message)
	//assure:public-division A message's length is public.
	blocks := n/f.Rate() + 1
	message = message[:blocks*f.Rate()]
	clear(message[n:])
	message[n] = f.firstPadding()
	message[len(message)-1] |= lastPadding
	return message
}

// Absorb adds a block, a whole number of words, to the start of the state.
func (s *State) Absorb(block []byte) { s.absorbAt(0, block) }

// AbsorbBlock is Absorb for a block of SHA3-256 or SHAKE256, unrolled.
func (s *State) AbsorbBlock(block *[Rate256]byte) {
	add := func(i int) { s[i] ^= binary.LittleEndian.Uint64(block[8*i:]) }
	four := func(i int) {
		add(i)
		add(i + 1)
		add(i + 2)
		add(i + 3)
	}
	four(0)
	four(4)
	four(8)
	four(12)
	add(16)
}

// Squeeze copies the start of the state to out.
func (s *State) Squeeze(out []byte) { s.squeezeAt(0, out) }

// absorbAt adds p to the state's bytes from offset at.
func (s *State) absorbAt(at uint, p []byte) {
	for ; at%8 != 0 && len(p) > 0; at, p = at+1, p[1:] {
		s.addByte(at, p[0])
	}
	for ; len(p) >= 32; at, p = at+32, p[32:] {
		w := s[at/8 : at/8+4]
		a, b, c, d := fourWords(p)
		w[0] ^= a
		w[1] ^= b
		w[2] ^= c
		w[3] ^= d
	}
	for ; len(p) >= 8; at, p = at+8, p[8:] {
		s[at/8] ^= binary.LittleEndian.Uint64(p)
	}
	for i, b := range p {
		s.addByte(at+uint(i), b)
	}
}

// squeezeAt copies the state's bytes from offset at to p.
func (s *State) squeezeAt(at uint, p []byte) {
	for ; at%8 != 0 && len(p) > 0; at, p = at+1, p[1:] {
		p[0] = s.byteAt(at)
	}
	for ; len(p) >= 8; at, p = at+8, p[8:] {
		binary.LittleEndian.PutUint64(p, s[at/8])
	}
	for i := range p {
		p[i] = s.byteAt(at + uint(i))
	}
}

func (s *State) addByte(at uint, b byte) { s[at/8] ^= uint64(b) << (at % 8 * 8) }

func (s *State) byteAt(at uint) byte { return byte(s[at/8] >> (at % 8 * 8)) }

// A Sponge absorbs a message and then gives a stream of output, both in pieces
// of any size. Make one with [New]. A copy goes on from the same point.
type Sponge struct {
	state     State
	used      int // bytes of the current block
	function  Function
	squeezing bool
}

// New returns an empty sponge.
func New(f Function) Sponge { return Sponge{function: f} }

// Absorb appends p to the message. It must not follow Squeeze.
func (s *Sponge) Absorb(p []byte) {
	if s.squeezing {
		panic("keccak: Absorb after Squeeze")
	}
	rate := s.function.Rate()
	for len(p) > 0 {
		n := min(len(p), rate-s.used)
		s.state.absorbAt(uint(s.used), p[:n])
		s.used += n
		p = p[n:]
		if s.used == rate {
			s.state.Permute()
			s.used = 0
		}
	}
}

// Squeeze ends the message, and fills p with the next bytes of output.
func (s *Sponge) Squeeze(p []byte) {
	rate := s.function.Rate()
	if !s.squeezing {
		s.state.addByte(uint(s.used), s.function.firstPadding())
		s.state.addByte(uint(rate-1), lastPadding)
		s.used = rate
		s.squeezing = true
	}
	for len(p) > 0 {
		if s.used == rate {
			s.state.Permute()
			s.used = 0
		}
		n := min(len(p), rate-s.used)
		s.state.squeezeAt(uint(s.used), p[:n])
		s.used += n
		p = p[n:]
	}
}

// Sum fills out with f's output for the message made of the given parts.
func (f Function) Sum(out []byte, parts ...[]byte) {
	s := New(f)
	for _, part := range parts {
		s.Absorb(part)
	}
	s.Squeeze(out)
}

// Sum256 returns the SHA3-256 digest of message.
func Sum256(message []byte) (digest [32]byte) {
	SHA3_256.Sum(digest[:], message)
	return digest
}

// Sum512 returns the SHA3-512 digest of message.
func Sum512(message []byte) (digest [64]byte) {
	SHA3_512.Sum(digest[:], message)
	return digest
}

package main

import (
	"flag"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/fips205"
	"github.com/keyrace/keyrace/asm/internal/keccakf"
	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run . -slhdsa

var forSLHDSA = flag.Bool("slhdsa", false, "generate the SHAKE kernels of SLH-DSA instead")

func generateSLHDSA() {
	for _, width := range []vec.Width{vec.Y, vec.Z} {
		sponges{width}.walk()
		sponges{width}.sum()
	}
	emit.AMD64(fips205.Folder, "shake")
}

// sponges is SHAKE256 in four or eight lanes, with its states in the frame.
type sponges struct{ vec.Width }

const rateWords = 17

func (s sponges) lanes() int { return int(s.Width) / 8 }

func (s sponges) word(state Mem, i int) Mem { return state.Offset(i * int(s.Width)) }

// frame returns a state of zeros, with room for permute's output from a word on.
func (s sponges) frame(outputAt int) Mem {
	words := max(25, outputAt+4)
	if s.Width == vec.Y {
		words = outputAt + 2*25
	}
	state := vec.Scratch(words * int(s.Width))
	zero := s.Load(vec.Splat(s.Width, uint64(0)))
	for i := range 25 {
		s.Move(zero, s.word(state, i))
	}
	return state
}

// permute sets the first words of out, 25 or 4, to those of the permutation of in.
// With AVX2, it overwrites two whole states at out.
func (s sponges) permute(in, out Mem, words int) {
	if s.Width == vec.Y {
		permuteInFrame(in, out, s.word(out, 25), words)
		return
	}
	var table []uint64
	for i := range rounds {
		table = append(table, keccakf.Constant(i))
	}
	constants := Mem{Base: GP64()}
	LEAQ(vec.Table("keccakConstants", table), constants.Base)
	registers := vectorRegisters(S512)
	for i := range 25 {
		s.Move(s.word(in, i), registers[i])
	}
	roundsInRegisters(registers, constants)
	for i := range words {
		s.Move(registers[i], s.word(out, i))
	}
}

// permuteInFrame is permute with AVX2. If one row is enough, the last round computes no others.
func permuteInFrame(first, even, odd Mem, words int) {
	m := vectorMachine()
	constants, in, left := rotatedConstants(), Mem{Base: GP64()}, GP64()
	oddConstant := func(Op) Mem { return constants.Offset(wordSize) }
	LEAQ(first, in.Base)
	MOVQ(U32(rounds/2), left)
	m.sumColumns(first)

	Label("twoRounds")
	m.round(in, odd, firstExtra, func(Op) Mem { return constants })
	DECQ(left)
	if words < 25 {
		JZ(LabelRef("lastRound"))
	}
	m.round(odd, even, secondExtra, oddConstant)
	LEAQ(even, in.Base)
	LEAQ(constants.Offset(2*wordSize), constants.Base) // It leaves the flags as they are.
	JNZ(LabelRef("twoRounds"))
	if words < 25 {
		Label("lastRound")
		m.setTheta()
		m.loadRow(odd, 0, secondExtra, m.row)
		m.storeRow(even, 0, m.row, oddConstant)
	}
}

// loadWords returns two words of each lane, from an offset on.
func (s sponges) loadWords(at func(lane int) Mem, offset int) []VecVirtual {
	return s.LoadColumns(8, func(lane int) Mem { return at(lane).Offset(offset) })
}

// storeHashes writes the first four words of each lane.
func (s sponges) storeHashes(state Mem, at func(lane int) Mem) {
	for i := 0; i < 4; i += 2 {
		words := []VecVirtual{s.Load(s.word(state, i)), s.Load(s.word(state, i+1))}
		s.StoreColumns(words, func(lane int) Mem { return at(lane).Offset(8 * i) })
	}
}

func (s sponges) sum() {
	k := fips205.BeginSum("sumSHAKE"+s.Suffix(), s.lanes(), "")
	state := s.frame(0)
	k.EachBlock(8*rateWords, func() {
		absorb := func(i int, word VecVirtual) {
			s.Xor(s.word(state, i), word, word)
			s.Move(word, s.word(state, i))
		}
		for i := 0; i < rateWords-1; i += 2 {
			for j, word := range s.loadWords(k.Block, 8*i) {
				absorb(i+j, word)
			}
		}
		absorb(rateWords-1, s.loadWords(k.Block, 8*(rateWords-2))[1])
		s.permute(state, state, 25)
	})
	s.storeHashes(state, k.Hash)
	loops.End()
}

// walk keeps F's one block as a state: n bytes of PK.seed, the address, n of value, and
// the padding. A step changes only the value and the address's last byte.
func (s sponges) walk() {
	k := fips205.BeginWalk("walkSHAKE"+s.Suffix(), s.lanes())
	input := s.frame(25)
	output := s.word(input, 25)
	n, nodeSize := Load(Param("n"), GP64()), GP64()
	IMUL3Q(U8(s.lanes()), n, nodeSize)
	address := input.Idx(nodeSize, 1)
	value := s.word(address, 4)
	for i := range 4 {
		s.Move(s.Do(VPBROADCASTQ, k.Key.Offset(8*i)), s.word(input, i))
	}
	s.Move(s.Load(vec.Splat(s.Width, uint64(shakePadding))), s.word(input.Idx(nodeSize, 2), 4))
	s.Move(s.Load(vec.Splat(s.Width, uint64(1<<63))), s.word(input, rateWords-1))

	// setValue stores as many of four words as a value has.
	setValue := func(done string, words []VecVirtual) {
		for i, word := range words {
			if i >= 2 {
				CMPQ(n, U8(8*i))
				JEQ(LabelRef(done))
			}
			s.Move(word, s.word(value, i))
		}
		Label(done)
	}
	fourWords := func(at func(lane int) Mem) []VecVirtual { return append(s.loadWords(at, 0), s.loadWords(at, 16)...) }

	k.EachGroup(func() {
		for i, word := range fourWords(k.Link) {
			s.Move(word, s.word(address, i))
		}
		setValue("loaded", fourWords(k.Value))
		k.EachStep(func() {
			s.permute(input, output, 4)
			last := s.word(address, 3)
			s.Move(s.Do(VPADDQ, vec.Splat(s.Width, uint64(1<<56)), s.Load(last)), last)
			var hash []VecVirtual
			for i := range 4 {
				hash = append(hash, s.Load(s.word(output, i)))
			}
			setValue("stepped", hash)
		})
		s.storeHashes(output, k.Value)
	})
	loops.End()
}

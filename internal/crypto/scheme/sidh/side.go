package sidh

import (
	"encoding/hex"
	"errors"
	"io"
	"sync"

	"github.com/keyrace/keyrace/internal/crypto/arith/fp2"
	"github.com/keyrace/keyrace/internal/crypto/arith/kummer"
	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

// startA is the A of the curve on which both sides start.
const startA = 6

// A Side is one party's half of the exchange: isogenies of degree 2^e2, or of 3^e3.
// A secret k is little-endian, and stands for the kernel P + kQ.
type Side struct {
	field  fp2.Field
	degree *degree
	steps  int
	// secretBits is e2, or the floor of log2(3^e3).
	secretBits int
	// own and other are the two sides' bases, in hex.
	own, other string
	// pairs returns the arithmetic to use.
	pairs func() fp2.Pairs

	// precomputations has a func() *precomputation for each arithmetic that has been used.
	precomputations sync.Map
}

// A precomputation is what a side computes on first use: its strategy, the table
// of its own basis, and the other side's basis as points.
type precomputation struct {
	pairs      fp2.Pairs
	keep       strategy
	depth      int
	table      *kummer.Table
	otherBasis [3]kummer.Point
}

func (s *Side) precomputation() *precomputation {
	pairs := s.pairs()
	get, ok := s.precomputations.Load(pairs)
	if !ok {
		get, _ = s.precomputations.LoadOrStore(pairs, sync.OnceValue(func() *precomputation { return s.precompute(pairs) }))
	}
	return get.(func() *precomputation)()
}

func (s *Side) precompute(pairs fp2.Pairs) *precomputation {
	line := kummer.New(s.field, pairs, s.field.Int(startA))
	p := &precomputation{pairs: pairs, keep: optimalStrategy(s.steps, s.degree.multiplyCost, s.degree.mapCost)}
	p.depth = p.keep.depth(s.steps)
	p.table = line.NewTable(s.Basis(), s.secretBits)
	for i, x := range s.decodeConstant(s.other) {
		line.Set(&p.otherBasis[i], x)
	}
	return p
}

// Basis returns x(P), x(Q) and x(P - Q) for the side's basis on the curve A = 6.
func (s *Side) Basis() *[3]fp2.Element { return s.decodeConstant(s.own) }

func (s *Side) decodeConstant(digits string) *[3]fp2.Element {
	encoded, _ := hex.DecodeString(digits)
	basis, err := s.decode(encoded)
	if err != nil {
		panic("sidh: a built-in basis is malformed")
	}
	return basis
}

var (
	errRange = errors.New("sidh: a public key has a coordinate that is not below p")
	errCurve = errors.New("sidh: a public key's points are on no elliptic curve")
	errOrder = errors.New("sidh: a public key's points do not have the order of a basis")
)

func (s *Side) decode(public []byte) (*[3]fp2.Element, error) {
	size := s.field.Size()
	if len(public) != 3*size {
		return nil, sizes.Error("sidh", "public key", len(public), 3*size)
	}
	basis := new([3]fp2.Element)
	for i := range basis {
		var ok bool
		basis[i], ok = s.field.Decode(public[i*size:][:size])
		if !ok {
			return nil, errRange
		}
	}
	return basis, nil
}

// SecretSize returns the length of a secret.
func (s *Side) SecretSize() int { return (s.secretBits + 7) / 8 }

// NewSecret draws a secret, in one read. A nil source is the operating system.
func (s *Side) NewSecret(random io.Reader) ([]byte, error) {
	secret := make([]byte, s.SecretSize())
	if err := entropy.Read(random, secret); err != nil {
		return nil, err
	}
	s.Clamp(secret)
	return secret, nil
}

// Clamp turns SecretSize uniform bytes into a secret, by clearing the unused top bits.
func (s *Side) Clamp(secret []byte) {
	unusedBits := 8*s.SecretSize() - s.secretBits
	secret[len(secret)-1] &= 0xff >> unusedBits
}

// newWalk returns a walk from the curve a. Its points start with room for the given
// number of points to map, and then for the one that generates the kernel.
func (s *Side) newWalk(p *precomputation, a fp2.Element, mapped int) *walk {
	return &walk{
		degree: s.degree,
		keep:   p.keep,
		line:   kummer.New(s.field, p.pairs, a),
		points: make([]kummer.Point, mapped+1, mapped+1+p.depth),
	}
}

// AppendPublic appends the secret's public key to b: the images of the other
// side's basis.
func (s *Side) AppendPublic(b, secret []byte) []byte {
	p := s.precomputation()
	w := s.newWalk(p, s.field.Int(startA), len(p.otherBasis))
	copy(w.points, p.otherBasis[:])
	w.line.FixedLadder(&w.points[len(p.otherBasis)], p.table, secret)
	w.traverse(s.steps, false)
	for _, x := range w.line.Normalize((*[3]kummer.Point)(w.points)) {
		b = s.field.Append(b, x)
	}
	return b
}

// Agree returns the j-invariant that the secret shares with the other side's
// public key. Whether it is an error depends on the key alone.
//
// The key must be three reduced coordinates on a non-singular curve. The 3-side
// also checks that P and Q are a basis of the 3^e3-torsion, which is the check that
// SIKE gained in 2022. The 2-side checks that Q has order 2^e2, which its ladder
// shows for free. As the curve follows from all three points, that too catches a
// damaged key, but not every crafted one.
func (s *Side) Agree(secret, public []byte) ([]byte, error) {
	basis, err := s.decode(public)
	if err != nil {
		return nil, err
	}
	a, ok := kummer.RecoverA(s.field, basis[0], basis[1], basis[2])
	if !ok {
		return nil, errCurve
	}
	w := s.newWalk(s.precomputation(), a, 0)
	line := w.line
	scratch := new([2]kummer.Point)
	if s.degree == &three && !isBasis(line, scratch, basis, s.steps) {
		return nil, errOrder
	}
	line.Ladder(&w.points[0], &scratch[0], basis, secret, s.secretBits)
	if s.degree == &four && !hasOrderTwo(line, &scratch[0]) {
		return nil, errOrder
	}
	w.traverse(s.steps, true)
	return s.field.Append(nil, line.J()), nil
}

// isBasis reports whether 3^(e - 1) times P and Q are independent points of order 3.
// Triple turns infinity into (0 : 0), so a point that gets there early fails too.
func isBasis(line *kummer.Line, scratch *[2]kummer.Point, basis *[3]fp2.Element, e int) bool {
	p, q := &scratch[0], &scratch[1]
	line.Set(p, basis[0])
	line.Set(q, basis[1])
	for range e - 1 {
		line.Triple(p, p)
		line.Triple(q, q)
	}
	distinct := line.Distinct(p, q)
	line.Triple(p, p)
	line.Triple(q, q)
	return distinct && line.IsInfinity(p) && line.IsInfinity(q)
}

// hasOrderTwo reports whether p has order 2. It overwrites p.
func hasOrderTwo(line *kummer.Line, p *kummer.Point) bool {
	finite := !line.IsInfinity(p)
	line.Double(p, p)
	return finite && line.IsInfinity(p)
}

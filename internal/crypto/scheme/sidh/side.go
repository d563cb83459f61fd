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

	// plans has a func() *plan for each arithmetic that has been used.
	plans sync.Map
}

// A plan is what a side works out on first use.
type plan struct {
	pairs   fp2.Pairs
	keep    strategy
	depth   int
	table   *kummer.Table
	carried [3]kummer.Point
}

func (s *Side) plan() *plan {
	pairs := s.pairs()
	get, ok := s.plans.Load(pairs)
	if !ok {
		get, _ = s.plans.LoadOrStore(pairs, sync.OnceValue(func() *plan { return s.newPlan(pairs) }))
	}
	return get.(func() *plan)()
}

func (s *Side) newPlan(pairs fp2.Pairs) *plan {
	line := kummer.New(s.field, pairs, s.field.Int(startA))
	p := &plan{pairs: pairs, keep: optimalStrategy(s.steps, s.degree.multiplyCost, s.degree.mapCost)}
	p.depth, p.table = p.keep.depth(s.steps), line.NewTable(s.Basis(), s.secretBits)
	for i, x := range s.constant(s.other) {
		line.Set(&p.carried[i], x)
	}
	return p
}

// Basis returns x(P), x(Q) and x(P - Q) for the side's basis on the curve A = 6.
func (s *Side) Basis() *[3]fp2.Element { return s.constant(s.own) }

func (s *Side) constant(digits string) *[3]fp2.Element {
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
		if basis[i], ok = s.field.Decode(public[i*size:][:size]); !ok {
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

// Clamp makes a secret of SecretSize uniform bytes.
func (s *Side) Clamp(secret []byte) { secret[len(secret)-1] &= 0xff >> (-s.secretBits & 7) }

// newWalk returns a walk from the curve a, with room for the carried points and then
// the one that generates the kernel.
func (s *Side) newWalk(p *plan, a fp2.Element, carried int) *walk {
	return &walk{s.degree, p.keep, kummer.New(s.field, p.pairs, a), make([]kummer.Point, carried+1, carried+1+p.depth)}
}

// AppendPublic appends the secret's public key to b: the images of the other
// side's basis.
func (s *Side) AppendPublic(b, secret []byte) []byte {
	p := s.plan()
	w := s.newWalk(p, s.field.Int(startA), len(p.carried))
	copy(w.points, p.carried[:])
	w.line.FixedLadder(&w.points[len(p.carried)], p.table, secret)
	w.descend(s.steps, false)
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
	a, ok := kummer.Through(s.field, basis[0], basis[1], basis[2])
	if !ok {
		return nil, errCurve
	}
	w := s.newWalk(s.plan(), a, 0)
	line, spare := w.line, new([2]kummer.Point)
	if s.degree == &three && !isBasis(line, spare, basis, s.steps) {
		return nil, errOrder
	}
	line.Ladder(&w.points[0], &spare[0], basis, secret, s.secretBits)
	if s.degree == &four && !hasOrderTwo(line, &spare[0]) {
		return nil, errOrder
	}
	w.descend(s.steps, true)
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

// hasOrderTwo overwrites p.
func hasOrderTwo(line *kummer.Line, p *kummer.Point) bool {
	finite := !line.IsInfinity(p)
	line.Double(p, p)
	return finite && line.IsInfinity(p)
}

package field_test

import (
	"bytes"
	"math/big"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/order160"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/order192"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/order224"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/order256"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/order384"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p160"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p160general"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p192"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p224"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p256"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p256general"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p384"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p503"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p751"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/ss512"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/ss512order"
	"github.com/keyrace/keyrace/internal/testenv"
)

var subjects = []struct {
	name string
	subject
}{
	{"p160", model[p160.Element]{f: p160.Field, double: p160.Double, addAffine: p160.AddAffine, a: -3}},
	{"p192", model[p192.Element]{f: p192.Field, double: p192.Double, addAffine: p192.AddAffine, a: -3}},
	{"p224", model[p224.Element]{f: p224.Field, double: p224.Double, addAffine: p224.AddAffine, a: -3}},
	{"p256", model[p256.Element]{f: p256.Field, double: p256.Double, addAffine: p256.AddAffine, a: -3}},
	{"p384", model[p384.Element]{f: p384.Field, double: p384.Double, addAffine: p384.AddAffine, a: -3}},
	{"p25519", model25519},
	{"p160general", model[p160general.Element]{f: p160general.Field, double: p160general.Double, addAffine: p160general.AddAffine, a: -3}},
	{"p256general", model[p256general.Element]{f: p256general.Field, double: p256general.Double, addAffine: p256general.AddAffine, a: -3}},
	{"order160", model[order160.Element]{f: order160.Field}},
	{"order192", model[order192.Element]{f: order192.Field}},
	{"order224", model[order224.Element]{f: order224.Field}},
	{"order256", model[order256.Element]{f: order256.Field}},
	{"order384", model[order384.Element]{f: order384.Field}},
	{"ss512", model[ss512.Element]{f: ss512.Field, double: ss512.Double, addAffine: ss512.AddAffine, mul2: ss512.Mul2, square2: ss512.Square2}},
	{"ss512-zeta", model[ss512.Element]{f: ss512.Field, linear: 1, mul2: ss512.MulZeta, square2: ss512.SquareZeta}},
	{"ss512order", model[ss512order.Element]{f: ss512order.Field}},
	{"p503", model[p503.Element]{f: p503.Field, lazy: true, mul2: p503.Mul2, square2: p503.Square2}},
	{"p751", model[p751.Element]{f: p751.Field, lazy: true, mul2: p751.Mul2, square2: p751.Square2}},
}

type subject interface {
	testArithmetic(*testing.T)
	testInversion(*testing.T)
	testEncoding(*testing.T)
	testFormulas(*testing.T)
	benchmark(*testing.B)
}

func eachField(t *testing.T, test func(subject, *testing.T)) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, s := range subjects {
			t.Run(s.name, func(t *testing.T) { test(s.subject, t) })
		}
	})
}

func TestArithmetic(t *testing.T) { eachField(t, subject.testArithmetic) }
func TestInversion(t *testing.T)  { eachField(t, subject.testInversion) }
func TestEncoding(t *testing.T)   { eachField(t, subject.testEncoding) }
func TestFormulas(t *testing.T)   { eachField(t, subject.testFormulas) }

func (m model[E]) testArithmetic(t *testing.T) {
	o := m.oracle(t)
	f := m.f
	x := testenv.NewGuarded[E](t)
	y := testenv.NewGuarded[E](t)
	z := testenv.NewGuarded[E](t)
	for range rounds(1500) {
		*x, *y = o.element(), o.element()
		a, b := o.value(x), o.value(y)
		for _, op := range []struct {
			name string
			run  func(z, x, y *E)
			want *big.Int
		}{
			{"Add", f.Add, add(a, b)},
			{"Sub", f.Sub, sub(a, b)},
			{"Mul", f.Mul, mul(a, b)},
			{"Square", func(z, x, _ *E) { f.Square(z, x) }, mul(a, a)},
			{"Neg", func(z, x, _ *E) { f.Neg(z, x) }, new(big.Int).Neg(a)},
			{"Half", func(z, x, _ *E) { f.Half(z, x) }, mul(a, o.half)},
		} {
			op.run(z, x, y)
			o.expect(op.name, z, op.want, x, y)
			first, second := *x, *y
			op.run(&first, &first, y)
			op.run(&second, x, &second)
			if first != *z || second != *z {
				t.Fatalf("%s(%x, %x) differs in place", op.name, *x, *y)
			}
		}
		if f.IsZero(x) != mask(a.Sign() == 0) || f.Equal(x, y) != mask(a.Cmp(b) == 0) || f.Equal(x, x) != mask(true) {
			t.Fatalf("IsZero or Equal is wrong for %x, %x", *x, *y)
		}
	}
}

func (m model[E]) testInversion(t *testing.T) {
	o := m.oracle(t)
	f := m.f
	var z E
	for range rounds(500) {
		x := o.element()
		f.Invert(&z, &x)
		o.expect("Invert", &z, o.inverse(o.value(&x)), &x)
	}
	f.Invert(&z, new(E))
	if z != *new(E) {
		t.Errorf("1/0 = %x", z)
	}

	var xs, scratch [5]E
	for i := range xs {
		f.SetReduced(&xs[i], o.random.Bytes(100))
	}
	inverses := xs
	f.InvertAll(inverses[:], scratch[:])
	for i, x := range xs {
		o.expect("InvertAll", &inverses[i], o.inverse(o.value(&x)), &x)
		e := o.random.Bytes(3 * i)
		f.Exp(&z, &x, e)
		o.expect("Exp", &z, new(big.Int).Exp(o.value(&x), new(big.Int).SetBytes(e), o.p), &x)
	}
}

func (m model[E]) testEncoding(t *testing.T) {
	o := m.oracle(t)
	f := m.f
	var z E
	for i := range rounds(300) {
		x := o.element()
		encoding := f.Append(nil, &x)
		if !bytes.Equal(encoding, o.value(&x).FillBytes(make([]byte, f.Size()))) {
			t.Fatalf("%x encodes as %x", x, encoding)
		}
		if !f.SetBytes(&z, encoding) {
			t.Fatalf("%x is refused", encoding)
		}
		o.expect("SetBytes", &z, o.value(&x), &x)
		for _, long := range [][]byte{o.random.Bytes(i), bytes.Repeat([]byte{0xff}, i)} {
			f.SetReduced(&z, long)
			o.expect("SetReduced", &z, new(big.Int).SetBytes(long))
		}
	}
	for _, bad := range [][]byte{nil, f.AppendModulus(nil), bytes.Repeat([]byte{0xff}, f.Size()), make([]byte, f.Size()+1)} {
		if f.SetBytes(&z, bad) {
			t.Errorf("%x is accepted", bad)
		}
	}
}

func TestSelectAndSwap(t *testing.T) {
	a, b := p192.Element{1, 2, 3}, p192.Element{4, 5, 1 << 63}
	for _, set := range []bool{false, true} {
		x, y := a, b
		var z p192.Element
		field.Select(&z, mask(set), &a, &b)
		field.Swap(mask(set), &x, &y)
		if set && (z != a || x != b || y != a) || !set && (z != b || x != a || y != b) {
			t.Errorf("mask %v: selected %x, swapped to %x, %x", set, z, x, y)
		}
	}
}

func TestElementsStayOnTheStack(t *testing.T) {
	f := p256.Field
	if n := testing.AllocsPerRun(5, func() {
		x := f.One
		f.Neg(&x, &x)
		f.Mul(&x, &x, &x)
		f.Invert(&x, &x)
		f.SetBytes(&x, f.Append(make([]byte, 0, 32), &x))
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkField(b *testing.B) {
	testenv.EachLevel(b, func(b *testing.B) {
		for _, s := range subjects {
			b.Run(s.name, s.benchmark)
		}
	})
}

func (m model[E]) benchmark(b *testing.B) {
	f := m.f
	p := [3]E{f.RSquared, f.One, f.RSquared}
	q := [2]E{f.One, f.RSquared}
	run := func(name string, present bool, op func()) {
		if present {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					op()
				}
			})
		}
	}
	run("Mul", true, func() { f.Mul(&p[0], &p[0], &p[2]) })
	run("Square", true, func() { f.Square(&p[0], &p[0]) })
	run("Invert", true, func() { f.Invert(&p[0], &p[0]) })
	run("Double", m.double != nil, func() { m.double(&p, &p) })
	run("AddAffine", m.addAffine != nil, func() { m.addAffine(&p, &p, &q, 0) })
	run("Mul2", m.mul2 != nil, func() { m.mul2(&q, &q, (*[2]E)(p[:])) })
	run("Square2", m.square2 != nil, func() { m.square2(&q, &q) })
}

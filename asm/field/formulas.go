package main

// A formula is an exported function of a field's package. Its result may alias
// any argument of the same type.
//
// The processor overlaps an operation only with its near neighbours, so the
// formulas put independent operations side by side.
type formula struct {
	name, doc string
	build     func(*builder)
}

// basic is in every field. The portable forms of these are in field.go.tmpl.
var basic = []formula{
	{"Add", "sets z = x + y.", binaryOp((*builder).add)},
	{"Sub", "sets z = x - y.", binaryOp((*builder).sub)},
	{"Mul", "sets z = x*y.", binaryOp((*builder).mul)},
	{"Square", "sets z = x*x.", unaryOp((*builder).square)},
	{"Half", "sets z = x/2.", unaryOp((*builder).half)},
}

func binaryOp(op func(*builder, value, value) value) func(*builder) {
	return func(b *builder) {
		z, x, y := b.element("z"), b.element("x"), b.element("y")
		b.store(z, op(b, x, y))
	}
}

func unaryOp(op func(*builder, value) value) func(*builder) {
	return func(b *builder) {
		z, x := b.element("z"), b.element("x")
		b.store(z, op(b, x))
	}
}

// Points of y^2 = x^3 + ax + b are Jacobian, (X/Z^2, Y/Z^3) with Z = 0 at
// infinity, or affine, with (0, 0) at infinity.
var (
	nistCurve = []formula{{"Double", "sets the Jacobian point r = 2p, on a curve with a = -3.", doubleMinus3}, mixedSum}
	zeroCurve = []formula{{"Double", "sets the Jacobian point r = 2p, on a curve with a = 0.", doubleZero}, mixedSum}
	mixedSum  = formula{"AddAffine", `sets the Jacobian point r = p + q, or p - q if negate is all ones.
q is affine. Either may be infinity, which is Z = 0 or (0, 0). If the two
terms are the same finite point, r is (0, 0, 0) and the caller must double.`, addAffine}
)

func doubleMinus3(b *builder) {
	r, p := b.elements("r", 3), b.elements("p", 3)
	zz := b.square(p[2])
	yy := b.square(p[1])
	third := b.mul(b.add(p[0], zz), b.sub(p[0], zz))
	finishDouble(b, r, p, third, yy)
}

func doubleZero(b *builder) {
	r, p := b.elements("r", 3), b.elements("p", 3)
	finishDouble(b, r, p, b.square(p[0]), b.square(p[1]))
}

// finishDouble takes a third of 3X^2 + aZ^4, and Y^2. It scales the usual
// result so that Z is YZ, not 2YZ, which leaves few small multiples.
func finishDouble(b *builder, r, p []value, third, yy value) {
	xyy := b.mul(p[0], yy)
	slope := b.add(third, b.half(third))
	b.store(r[2], b.mul(p[1], p[2]))
	twice := b.add(xyy, xyy)
	x := b.sub(b.square(slope), twice)
	yyyy := b.product(yy, yy)
	b.store(r[0], x)
	y := b.wideSub(b.product(slope, b.sub(xyy, x)), yyyy)
	b.store(r[1], b.reduce(y))
}

func addAffine(b *builder) {
	r := b.elements("r", 3)
	p := b.elements("p", 3)
	q := b.elements("q", 2)
	negate := b.mask("negate")
	zz := b.square(p[2])
	qy := b.choose(negate, b.sub(b.literal(false), q[1]), q[1])
	qyz := b.mul(qy, p[2])
	dx := b.sub(b.mul(q[0], zz), p[0])
	dy := b.sub(b.mul(qyz, zz), p[1])
	dx2 := b.square(dx)
	z := b.mul(p[2], dx)
	scaledX := b.mul(p[0], dx2)
	dx3 := b.mul(dx, dx2)
	x := b.sub(b.sub(b.square(dy), b.add(scaledX, scaledX)), dx3)
	scaledY := b.product(p[1], dx3)
	y := b.reduce(b.wideSub(b.product(dy, b.sub(scaledX, x)), scaledY))

	pFinite, qFinite := b.nonzero(p[2]), b.nonzero(q...)
	for i, choices := range [][2]value{{x, q[0]}, {y, qy}, {z, b.literal(true)}} {
		sumOrQ := b.choose(pFinite, choices[0], choices[1])
		b.store(r[i], b.choose(qFinite, sumOrQ, p[i]))
	}
}

// quadratic is the field of x[0] + x[1]*i with i^2 = -1, for p = 3 mod 4.
var quadratic = []formula{
	{"Mul2", "sets z = x*y, where x stands for x[0] + x[1]*i and i^2 = -1.", mul2},
	{"Square2", "sets z = x*x, where x stands for x[0] + x[1]*i and i^2 = -1.", square2},
}

// mul2 is Karatsuba's three products, with two reductions.
func mul2(b *builder) {
	z := b.elements("z", 2)
	x := b.elements("x", 2)
	y := b.elements("y", 2)
	cross := b.product(b.looseAdd(x[0], x[1]), b.looseAdd(y[0], y[1]))
	reals := b.product(x[0], y[0])
	cross = b.wideSub(cross, reals)
	imaginaries := b.product(x[1], y[1])
	b.store(z[1], b.reduce(b.wideSub(cross, imaginaries)))
	b.store(z[0], b.reduce(b.wideSub(reals, imaginaries)))
}

func square2(b *builder) {
	z, x := b.elements("z", 2), b.elements("x", 2)
	total := b.looseAdd(x[0], x[1])
	difference := b.looseSub(x[0], x[1])
	b.store(z[1], b.mul(b.looseAdd(x[0], x[0]), x[1]))
	b.store(z[0], b.mul(total, difference))
}

// cyclotomic is the field of x[0] + x[1]*w with w^2 + w + 1 = 0, for p = 2 mod 3.
var cyclotomic = []formula{
	{"MulZeta", "sets z = x*y, where x stands for x[0] + x[1]*w and w^2 + w + 1 = 0.", mulZeta},
	{"SquareZeta", "sets z = x*x, where x stands for x[0] + x[1]*w and w^2 + w + 1 = 0.", squareZeta},
}

// mulZeta uses (a + bw)(c + dw) = ac - bd + (ac - (a - b)(c - d))w.
func mulZeta(b *builder) {
	z := b.elements("z", 2)
	x := b.elements("x", 2)
	y := b.elements("y", 2)
	cross := b.product(b.looseSub(x[0], x[1]), b.looseSub(y[0], y[1]))
	units := b.product(x[0], y[0])
	second := b.reduce(b.wideSub(units, cross))
	b.store(z[0], b.reduce(b.wideSub(units, b.product(x[1], y[1]))))
	b.store(z[1], second)
}

// squareZeta uses (a + bw)^2 = (a - b)(a + b) + b(2a - b)w.
func squareZeta(b *builder) {
	z, x := b.elements("z", 2), b.elements("x", 2)
	total := b.looseAdd(x[0], x[1])
	difference := b.sub(x[0], x[1])
	b.store(z[1], b.mul(b.looseAdd(x[0], difference), x[1]))
	b.store(z[0], b.mul(total, difference))
}

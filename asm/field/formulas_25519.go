package main

// The formulas for the two forms of Curve25519 (RFC 7748, section 4.1). Where there
// is ADX, the kernels of asm/x25519 take the place of the portable ones.
var (
	curve25519 = []formula{
		{"AddExtended", `adds q to r, on the curve -x^2 + y^2 = 1 + dx^2y^2. Both are
(X : Y : Z : XY/Z). It is right for all points, equal and neutral ones too.`, addExtended},
	}
	curve25519Portable = []formula{
		{"LadderStep", `is one step of Montgomery's ladder. s holds two points (X : Z) of
v^2 = u^3 + 486662u^2 + u, whose difference has the coordinate u. The second
becomes their sum, and the first becomes twice the first, or twice the second
if swap is all ones.`, ladderStep},
		{"AddEdwards", `adds q to r, or subtracts it if negate is all ones, on the curve
-x^2 + y^2 = 1 + dx^2y^2. r is (X : Y : Z : XY/Z), and q is ((y + x)/2,
(y - x)/2, dxy). It is right for all points, equal and neutral ones too.`, addEdwards},
	}
)

// ladderStep has the names of RFC 7748, section 5. The sum does not depend on
// the order of its terms, so only the doubling's inputs are swapped.
func ladderStep(b *builder) {
	const a24 = (486662 + 2) / 4 // The RFC has (A - 2)/4, and AA in place of BB.
	s := b.elements("s", 4)
	u := b.element("u")
	swap := b.mask("swap")
	a := b.looseAdd(s[0], s[1])
	bValue := b.looseSub(s[0], s[1])
	c := b.looseAdd(s[2], s[3])
	d := b.looseSub(s[2], s[3])
	da := b.mul(d, a)
	cb := b.mul(c, bValue)
	aa := b.square(b.choose(swap, c, a))
	bb := b.square(b.choose(swap, d, bValue))
	difference := b.square(b.looseSub(da, cb))
	e := b.looseSub(aa, bb)
	scaled := b.addMultiple(bb, e, a24)
	b.store(s[2], b.square(b.looseAdd(da, cb)))
	b.store(s[3], b.mul(difference, u))
	b.store(s[1], b.mul(e, scaled))
	b.store(s[0], b.mul(aa, bb))
}

// addEdwards is the sum of Hisil, Wong, Carter and Dawson, "Twisted Edwards
// curves revisited" (2008), with every term halved. Negating q would exchange
// its first two parts, and negate the third, which exchanges f and g.
func addEdwards(b *builder) {
	r, q := b.elements("r", 4), b.elements("q", 3)
	negate := b.mask("negate")
	minus := b.mul(b.looseSub(r[1], r[0]), b.choose(negate, q[0], q[1]))
	plus := b.mul(b.looseAdd(r[1], r[0]), b.choose(negate, q[1], q[0]))
	c := b.mul(r[3], q[2])
	e := b.looseSub(plus, minus)
	h := b.looseAdd(plus, minus)
	f := b.looseSub(r[2], c)
	g := b.looseAdd(r[2], c)
	b.store(r[3], b.mul(e, h))
	b.store(r[0], b.mul(e, b.choose(negate, g, f)))
	b.store(r[1], b.mul(h, b.choose(negate, f, g)))
	b.store(r[2], b.mul(f, g))
}

// addExtended is the same sum, for a q whose Z is not 1.
func addExtended(b *builder) {
	r, q := b.elements("r", 4), b.elements("q", 4)
	twiceD := b.element("twiceD")
	tt := b.mul(r[3], q[3])
	minus := b.mul(b.looseSub(r[1], r[0]), b.looseSub(q[1], q[0]))
	plus := b.mul(b.looseAdd(r[1], r[0]), b.looseAdd(q[1], q[0]))
	zz := b.mul(b.looseAdd(r[2], r[2]), q[2])
	c := b.mul(tt, twiceD)
	e := b.looseSub(plus, minus)
	h := b.looseAdd(plus, minus)
	f := b.looseSub(zz, c)
	g := b.looseAdd(zz, c)
	b.store(r[3], b.mul(e, h))
	b.store(r[0], b.mul(e, f))
	b.store(r[1], b.mul(h, g))
	b.store(r[2], b.mul(f, g))
}

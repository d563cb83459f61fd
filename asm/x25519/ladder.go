package main

// The general registers of the ladder.
const stateBase, pointBase, swapsBase, stepsLeft = "AX", "BX", "SI", "CX"

// The ladder's lanes 0 and 1 double a point, and lanes 2 and 3 add two.
const doubling, adding laneSet = 0b0011, 0b1100

// ladder writes ladderAVX2 or ladderAVX512. Their state stays in registers from step to step.
func (r *routine) ladder() {
	r.arguments("state", stateBase, "u", pointBase, "swaps", swapsBase, "steps", stepsLeft)
	// The frame's first vectors keep u, as a factor.
	var u, state factor
	for i := range u {
		u[i] = r.reserve()
		state[i] = new(vector)
	}

	b := r.builder()
	for i, limb := range b.carry(load(pointBase, 0)) {
		b.store(u[i], limb)
	}
	first := b.carry(load(stateBase, 0))
	r.assemble(&b.program, nil, first[:])

	r.text.WriteString("\tPCALIGN $32\n\nstep:\n")
	b = r.builder()
	swap := b.emit("VPBROADCASTB", 0, 1, memory(swapsBase, 0))
	next := b.ladderStep(state, u, swap)
	r.assemble(&b.program, state[:], next[:])
	r.print("INCQ", swapsBase)
	r.print("DECQ", stepsLeft)
	r.print("JNZ", "step")

	b = r.builder()
	b.save(stateBase, 0, b.widen(state))
	r.assemble(&b.program, state[:], nil)
}

// ladderStep is the step of RFC 7748, section 5, with its names, in three rounds
// of four products. state has the lanes (A, B, C, D), and u has 1 in lane 2 and
// x_1 in lane 3. If swap is negative, C and D are doubled in place of A and B.
// The sum does not depend on the order of its terms.
func (b *builder) ladderStep(state, u factor, swap *vector) factor {
	swapped := b.signs(b.and(swap, doubling.mask()))
	unswapped := b.signs(b.emit("VANDNPD", 0, 1, b.constant(doubling.mask()), swap))
	var left, right factor
	for i := limbs - 1; i >= 0; i-- {
		cdab := b.halves(state[i])
		abdc := b.emit("VPERMILPD $6,", 0, 1, state[i])
		left[i] = b.choose(swapped, cdab, abdc)
		right[i] = b.choose(unswapped, state[i], cdab)
	}
	first := b.mul(left, right) // (AA, BB, DA, CB)

	var mixed, kept wide
	for i := limbs - 1; i >= 0; i-- {
		mixed[i] = b.add(b.neighbours(first[i]), b.keep(b.negate(first[i], 0b1010), 0b1110))
		kept[i] = b.keep(first[i], doubling)
	}
	sums := b.carry(mixed)                                    // (BB, E, DA + CB, DA - CB)
	second := b.carry(b.reduce(b.scaleAndSquare(sums), kept)) // (AA, BB + a24·E, (DA + CB)², (DA - CB)²)

	for i := limbs - 1; i >= 0; i-- {
		right[i] = b.blend(adding, u[i], sums[i])
	}
	third := b.mul(second, right) // (x_2, z_2, x_3, z_3)
	for i := limbs - 1; i >= 0; i-- {
		mixed[i] = b.add(b.neighbours(third[i]), b.negate(third[i], 0b1010))
	}
	return b.carry(mixed)
}

// scaleAndSquare returns the products that give zero in lane 0, a24·x in lane 1,
// and x² in the others. They are the 15 of a square: in the first two lanes, the
// lower limb of each is replaced by a constant.
func (b *builder) scaleAndSquare(x factor) (products []limbProduct) {
	const a24 = (486662 + 2) / 4 // The RFC has (A - 2)/4, and AA in place of BB.
	for i := range x {
		for j := range i + 1 {
			shift := min(i-j, 1)
			var scale words
			if j == 0 {
				scale[1] = b.small(a24 >> shift)
			}
			products = append(products, limbProduct{x[i], b.blend(doubling, b.constant(scale), x[j]), i + j, shift})
		}
	}
	return products
}

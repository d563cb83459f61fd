package main

// The general registers of the sum of Edwards points.
const sumBase, rowsBase, digitsBase = "AX", "BX", "SI"

// A row of the table has this many entries, each of three elements.
const entries, parts = 17, 3

// addDigits writes addDigitsAVX2 or addDigitsAVX512. Each lane has a sum of its
// own. The formula is that of p25519.AddEdwards.
func (r *routine) addDigits() {
	r.arguments("sum", sumBase, "rows", rowsBase, "digits", digitsBase)
	b := r.builder()
	x, y, z, t := load(sumBase, 0), load(sumBase, 1), load(sumBase, 2), load(sumBase, 3)
	size := memory(digitsBase, 0)
	negative := b.signs(memory(digitsBase, 1))

	// The negative of a point has the first two parts exchanged, and the third negated.
	entry := b.lookup(size)
	var forMinus, forPlus [elementWords]*vector
	for i := range elementWords {
		forMinus[i] = b.choose(negative, entry[0][i], entry[1][i])
		forPlus[i] = b.choose(negative, entry[1][i], entry[0][i])
	}
	dxy := b.unpack(entry[2][:])
	for i := range dxy {
		dxy[i].vector = b.choose(negative, b.minus(b.constant(words{}), dxy[i].vector), dxy[i].vector)
	}

	c := b.mul(b.carry(t), b.carry(dxy))
	f, g := b.carry(limbwise(b.sub, z, c)), b.carry(limbwise(b.add, z, c))
	minus := b.mul(b.carry(limbwise(b.sub, y, x)), b.carry(b.unpack(forMinus[:])))
	plus := b.mul(b.carry(limbwise(b.add, y, x)), b.carry(b.unpack(forPlus[:])))
	e, h := b.carry(limbwise(b.sub, plus, minus)), b.carry(limbwise(b.add, plus, minus))
	b.save(sumBase, 2, b.mul(f, g))
	b.save(sumBase, 0, b.mul(e, f))
	b.save(sumBase, 3, b.mul(e, h))
	b.save(sumBase, 1, b.mul(g, h))
	r.assemble(&b.program, nil, nil)
}

// lookup returns, in each lane, entry number size of that lane's row. It reads
// every entry, and takes each whose number is at most size.
func (b *builder) lookup(size *vector) (found [parts][elementWords]*vector) {
	for entry := range entries {
		var reached *vector
		if entry > 0 {
			difference := b.minus(b.constant(splat(uint64(entry-1))), size)
			difference.deferred = true
			reached = b.signs(difference)
		}
		for part := range parts {
			for i := range elementWords {
				word := memory(rowsBase, (entry*parts+part)*elementWords+i)
				if entry > 0 {
					word = b.choose(reached, word, found[part][i])
				}
				found[part][i] = word
			}
		}
	}
	return found
}

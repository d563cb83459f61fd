package main

// An element of the field has five limbs, of weights 2^(51i). Each lane has an element of its own.
const (
	limbs    = 5
	limbBits = 51
	limbMask = 1<<limbBits - 1
	// elementWords is the length of a p25519.Element.
	elementWords = 4
	// storedBound is above every limb that a kernel stores.
	storedBound = 1 << 60
)

// A wide element has limbs of any size. Products are wide, and sums are taken in this form.
type wide [limbs]integer

// A factor is an element whose limbs are carried, in the form that the level multiplies.
type factor [limbs]*vector

// A level is what differs between the instruction sets.
type level interface {
	// carry returns x as a factor, and widen does the reverse.
	carry(x wide) factor
	widen(x factor) wide
	// small returns the limb of a factor that stands for n.
	small(n uint64) uint64
	// sumProducts returns a sum of products of limbs as low + 2^(51+shift)·high,
	// where low and high are each a list of terms.
	sumProducts(pairs [][2]*vector) (low, high []integer, shift int)

	// signs returns the mask of the lanes in which x is negative.
	signs(x *vector) *vector
	// choose returns x in the lanes of a mask from signs, and y in the others.
	choose(mask, x, y *vector) *vector
	// blend is choose for fixed lanes.
	blend(which laneSet, x, y *vector) *vector
	// halves exchanges lanes 0 and 1 with 2 and 3.
	halves(x *vector) *vector
}

// A builder writes a program for one level.
type builder struct {
	program
	level
}

// A limbProduct is x·y·2^(51·column + shift), where shift is 0 or 1.
type limbProduct struct {
	x, y          *vector
	column, shift int
}

// mul returns x·y.
func (b *builder) mul(x, y factor) wide {
	var products []limbProduct
	for i := range x {
		for j := range y {
			products = append(products, limbProduct{x[i], y[j], i + j, 0})
		}
	}
	return b.reduce(products, wide{})
}

// reduce returns start plus the products, with 2^255 replaced by 19.
//
// It works from the highest column down. The top limbs are then carried while the
// low ones are still being summed, and the next product, which begins with the
// top limbs, overlaps with this one.
func (b *builder) reduce(products []limbProduct, start wide) (z wide) {
	// sums has, for each column, the terms that count once, twice and four times.
	var sums [2 * limbs][3]integer
	for i := range start {
		sums[i][0] = start[i]
	}
	finish := func(column int) {
		var total integer
		for shift := len(sums[column]) - 1; shift >= 0; shift-- {
			total = b.add(b.add(total, total), sums[column][shift])
		}
		if column < limbs {
			z[column] = total
			return
		}
		sums[column-limbs][0] = b.add(sums[column-limbs][0], b.times19(total))
	}
	for column := 2*limbs - 2; column >= 0; column-- {
		for shift := 1; shift >= 0; shift-- {
			var pairs [][2]*vector
			for _, p := range products {
				if p.column == column && p.shift == shift {
					pairs = append(pairs, [2]*vector{p.x, p.y})
				}
			}
			low, high, highShift := b.sumProducts(pairs)
			for _, term := range high {
				sum := &sums[column+1][shift+highShift]
				*sum = b.add(*sum, term)
			}
			for _, term := range low {
				sums[column][shift] = b.add(sums[column][shift], term)
			}
		}
		finish(column + 1)
	}
	finish(0)
	return z
}

// limbwise applies op to each limb of x and y.
func limbwise(op func(x, y integer) integer, x, y wide) (z wide) {
	for i := range z {
		z[i] = op(x[i], y[i])
	}
	return z
}

// unsigned returns the limbs of x plus 2^scale·p, none of which is negative.
func (b *builder) unsigned(x wide, scale int) (z [limbs]*vector) {
	for i := limbs - 1; i >= 0; i-- {
		limbOfP := uint64(limbMask)
		if i == 0 {
			limbOfP -= 18
		}
		z[i] = b.raised(x[i], limbOfP<<scale)
	}
	return z
}

// load returns element number index of an array whose limbs are below storedBound.
func load(register string, index int) (x wide) {
	for i := range x {
		x[i] = integer{vector: memory(register, limbs*index+i), bound: storedBound}
	}
	return x
}

// save is the reverse of load.
func (b *builder) save(register string, index int, x wide) {
	const scale = 8
	for i, limb := range b.unsigned(x, scale) {
		require(x[i].bound+limbMask<<scale < storedBound, "a stored limb")
		b.store(memory(register, limbs*index+i), limb)
	}
}

// unpack cuts four words into limbs.
func (b *builder) unpack(packed []*vector) (x wide) {
	for i := range x {
		word, shift := limbBits*i/64, limbBits*i%64
		limb := packed[word]
		if shift > 0 {
			limb = b.shiftRight(limb, shift)
		}
		if shift+limbBits > 64 {
			limb = b.or(limb, b.shiftLeft(packed[word+1], 64-shift))
		}
		if i < limbs-1 {
			limb = b.and(limb, splat(limbMask))
		}
		x[i] = integer{vector: limb, bound: 2 << limbBits}
	}
	return x
}

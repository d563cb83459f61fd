package field

// Size returns the length of an element's encoding, which is big-endian.
func (f *Field[E]) Size() int { return (f.Bits + 7) / 8 }

// words returns the big-endian integer b, which must fit.
func words[E Element](b []byte) (x E) {
	for i := range b {
		x[i/8] |= uint64(b[len(b)-1-i]) << (i % 8 * 8)
	}
	return x
}

// SetBytes decodes b into z. It reports whether b has the right size and is
// below p; if not, z is of no use.
func (f *Field[E]) SetBytes(z *E, b []byte) bool {
	if len(b) != f.Size() {
		return false
	}
	x := words[E](b)
	inRange := f.Canonical(&x)
	f.Mul(z, &x, &f.RSquared)
	return inRange != 0
}

// SetReduced sets z to the big-endian integer b, of any length, mod p.
func (f *Field[E]) SetReduced(z *E, b []byte) {
	// This is Horner's rule, on chunks as long as an element. A chunk may be p or
	// more, but Mul needs only a product below p*R, and RSquared is below p. The
	// radix, 2^(8*size), does not fit an element: it is the largest chunk plus 1.
	size := 8 * len(*z)
	var radix E
	for i := range len(radix) {
		radix[i] = 1<<64 - 1
	}
	f.Mul(&radix, &radix, &f.RSquared)
	f.Add(&radix, &radix, &f.One)
	*z = *new(E)
	for len(b) > 0 {
		length := (len(b)-1)%size + 1
		chunk := words[E](b[:length])
		f.Mul(&chunk, &chunk, &f.RSquared)
		f.Mul(z, z, &radix)
		f.Add(z, z, &chunk)
		b = b[length:]
	}
}

// Append appends the encoding of x to b.
func (f *Field[E]) Append(b []byte, x *E) []byte {
	// A Montgomery product with the integer 1 takes x out of Montgomery form.
	var plain E
	plain[0] = 1
	f.Mul(&plain, &plain, x)
	f.Canonical(&plain)
	return f.appendWords(b, &plain)
}

// AppendModulus appends p to b, in as many bytes as an element has.
func (f *Field[E]) AppendModulus(b []byte) []byte { return f.appendWords(b, &f.Modulus) }

func (f *Field[E]) appendWords(b []byte, x *E) []byte {
	for left := uint(f.Size()); left > 0; left-- {
		i := left - 1
		word := (*x)[i/8]
		b = append(b, byte(word>>(i%8*8)))
	}
	return b
}

package ntru

// capacity holds the largest N, 1499, rounded up to the longest stretch that a
// kernel works on: 12 vectors of 32 coefficients.
const capacity = 1536

// A poly has its coefficients mod 2^16, which q divides, so that sums may wrap.
// Those from N on are zero.
type poly [capacity]uint16

// A doubled is a polynomial written twice in a row. The N entries from N − i on
// are then its product with x^i.
type doubled [2 * capacity]uint16

// A sparse lists the positions of a polynomial's 1s, then of as many −1s.
type sparse []uint16

// A Width is the size in bits of the vectors that polynomial arithmetic uses.
// The zero Width is the widest at hand.
type Width int

// The widths.
const (
	Scalar   Width = 16
	Width128 Width = 128
	Width256 Width = 256
	Width512 Width = 512
)

// usable returns w, or the widest at hand if that is less.
func (w Width) usable() Width {
	if w == 0 {
		return Widest()
	}
	return min(w, Widest())
}

// A ring is the arithmetic mod x^n − 1, on the kernels of one width.
type ring struct {
	n     int
	width Width
}

func (r ring) double(dst *doubled, src *poly) {
	copy(dst[:r.n], src[:])
	copy(dst[r.n:], src[:r.n])
}

// addSparseGeneric adds s·src to dst.
func (r ring) addSparseGeneric(dst *poly, src *doubled, s sparse) {
	sum := dst[:r.n]
	rotated := func(position uint16) []uint16 { return src[r.n-int(position):][:len(sum)] }
	plus, minus := s[:len(s)/2], s[len(s)/2:]
	// Two positions of each sign to a pass halve the loads and stores of the sum.
	for len(plus) >= 2 {
		a := rotated(plus[0])
		b := rotated(plus[1])
		c := rotated(minus[0])
		d := rotated(minus[1])
		for i := range sum {
			sum[i] += a[i] + b[i] - c[i] - d[i]
		}
		plus, minus = plus[2:], minus[2:]
	}
	if len(plus) == 1 {
		a, c := rotated(plus[0]), rotated(minus[0])
		for i := range sum {
			sum[i] += a[i] - c[i]
		}
	}
}

// addDenseGeneric adds a·src to dst.
func (r ring) addDenseGeneric(dst *poly, src *doubled, a *poly) {
	sum := dst[:r.n]
	// N is odd, so the last pass takes a[N], which is zero.
	for j := 0; j < r.n; j += 2 {
		even, odd := a[j], a[j+1]
		b, c := src[r.n-j:][:len(sum)], src[r.n-j-1:][:len(sum)]
		for i := range sum {
			sum[i] += even*b[i] + odd*c[i]
		}
	}
}

// splitGeneric takes a ciphertext e and te = t·e. It leaves the masked message
// m′ in te and e − m′ in e, where m′ is e + 3·te centred mod q, then mod 3.
func (r ring) splitGeneric(e, te *poly) {
	for i := range r.n {
		// Adding 1023 takes −1023 … 1024 to 0 … q−1, and is 0 mod 3.
		te[i] = (e[i] + 3*te[i] + q/2 - 1) % q % 3
		e[i] -= te[i]
	}
}

// A packed has room for a polynomial at 11 bits a coefficient, and for the 16
// bytes that a kernel loads or stores at once.
type packed [capacity*qBits/8 + 16]byte

func packedSize(count, bits int) int { return (count*bits + 7) / 8 }

// packBits writes the low bits of each value to dst, as one little-endian integer.
func packBits(dst []byte, values []uint16, bits int) {
	pending := uint32(0)
	held, at := 0, 0
	for _, value := range values {
		pending |= (uint32(value) & (1<<bits - 1)) << held
		held += bits
		for ; held >= 8; held -= 8 {
			dst[at] = byte(pending)
			pending >>= 8
			at++
		}
	}
	if held > 0 {
		dst[at] = byte(pending)
	}
}

// addUnpackedBits decodes src, as packBits wrote it, and adds the results to values.
func addUnpackedBits(values []uint16, src []byte, bits int) {
	pending := uint32(0)
	held, at := 0, 0
	for i := range values {
		for ; held < bits; held += 8 {
			pending |= uint32(src[at]) << held
			at++
		}
		values[i] += uint16(pending & (1<<bits - 1))
		pending >>= bits
		held -= bits
	}
}

// hasSpareBits reports whether src, which packs count values, has a bit set
// beyond them.
func hasSpareBits(src []byte, count, bits int) bool {
	usedBits := (count*bits-1)%8 + 1 // of the last byte
	return src[len(src)-1]>>usedBits != 0
}

package bigmod

// Digits is the form of residues that have one short digit in each word, for a
// vector unit. A digit may exceed the radix. R is at least 8 times any number
// with as many limbs as n, so a product never needs a final subtraction.
type Digits struct {
	Bits  int // log₂ of the radix
	Count int // digits in R
	Words int // Count, and zeros that fill the last vectors
}

// digitsFor returns the least Count for a modulus of so many limbs.
func digitsFor(limbs, digitBits int) int { return (64*limbs + 3 + digitBits - 1) / digitBits }

// Shape implements [Multiplier].
func (d Digits) Shape() (words, rBits int) { return d.Words, d.Bits * d.Count }

// Load implements [Multiplier].
func (d Digits) Load(z []uint64, x Nat) {
	for i := range z {
		z[i] = x.bitsAt(i*d.Bits, d.Bits)
	}
}

// Store implements [Multiplier].
func (d Digits) Store(x Nat, z []uint64) {
	clear(x)
	var carry uint64
	for i, word := range z {
		carry += word
		digit := carry & (1<<d.Bits - 1)
		carry >>= d.Bits
		limb, shift := i*d.Bits/64, uint(i*d.Bits)%64
		if limb < len(x) {
			x[limb] |= digit << shift
		}
		if limb+1 < len(x) {
			x[limb+1] |= digit >> 1 >> (63 - shift)
		}
	}
}

// ShortDigits is what the kernels of asm/internal/digits know of a modulus. They
// take four digits to a vector, and add up whole columns before they carry.
type ShortDigits struct {
	Digits
	// Size is the vectors in R, an even number. Span is the vectors that a
	// residue covers when it is moved up by three digits.
	Size, Span int
	// N is the modulus and NegInverse is -1/N mod R. Each starts with a vector
	// of zeros, and ends with one.
	N, NegInverse []uint64
}

// NewShortDigits picks the longest digits for which a column of xy + qn, two
// products for each digit of n, stays below 2^laneBits.
func NewShortDigits(n Nat, laneBits int) ShortDigits {
	const perVector = 4
	// The 2 spare products cover the digits' excess over the radix.
	digitBits := laneBits/2 - 3
	for 2*digitsFor(len(n), digitBits)+2 > 1<<(laneBits-2*digitBits) {
		digitBits--
	}
	used := digitsFor(len(n), digitBits)
	count := roundUp(used, 2*perVector)
	s := ShortDigits{
		Digits:     Digits{Bits: digitBits, Count: count, Words: count},
		Size:       count / perVector,
		Span:       roundUp(used+perVector-1, perVector) / perVector,
		N:          aligned(count + 2*perVector),
		NegInverse: aligned(count + 2*perVector),
	}
	rLimbs := (count*digitBits + 63) / 64
	s.Load(s.N[perVector:][:count], n)
	s.Load(s.NegInverse[perVector:][:count], NegInverse(n, rLimbs))
	return s
}

// roundUp returns the least multiple of step that is at least x.
func roundUp(x, step int) int { return (x + step - 1) / step * step }

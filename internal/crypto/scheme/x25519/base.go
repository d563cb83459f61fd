package x25519

import (
	"encoding/binary"
	"sync"

	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p25519"
)

// lanes is how many digits the kernels add side by side.
const lanes = 4

// A scalar is cut into signed digits of this many bits, each with a row of the
// table. With 6 bits the table would be 60 % larger, and reading its longer rows
// would cost most of what the fewer sums save. asm/x25519 must agree on a row's length.
const (
	window  = 5
	entries = 1<<(window-1) + 1
	groups  = (scalarBits/window + 1) / lanes
)

// These are the two forms of a point that [p25519.AddEdwards] takes.
type (
	extended = [4]element
	addend   = [3]element
)

var neutral = extended{{0}, {1}, {1}, {0}}

// These are the base point of edwards25519, and twice its d (RFC 7748, section 4.1).
var (
	baseX  = element{0xc9562d608f25d51a, 0x692cc7609525a7b2, 0xc0a4e231fdd6dc5c, 0x216936d3cd6e53fe}
	baseY  = element{0x6666666666666658, 0x6666666666666666, 0x6666666666666666, 0x6666666666666666}
	twiceD = element{0xebd69b9426b2f159, 0x00e0149a8283b156, 0x198e80f2eef3d130, 0x2406d9dc56dffce7}
)

// rows has a row in each lane, as rows[entry][part][word][lane]. A row is the
// multiples of a point as addends, from 0 to the largest digit.
type rows [entries][len(addend{})][len(element{})][lanes]uint64

// digits has a digit in each lane. negative is a mask.
type digits struct{ size, negative [lanes]uint64 }

// baseTable has, for digit number i, the multiples of 2^(window·i) times the base
// point. It takes 85 kB, and is the same on every level.
var baseTable = sync.OnceValue(func() *[groups]rows {
	unit := extended{baseX, baseY, {1}}
	p25519.Mul(&unit[3], &baseX, &baseY)
	table := new([groups]rows)
	for i := range groups * lanes {
		unit = table[i/lanes].fill(i%lanes, &unit)
	}
	return table
})

// fill sets a row to the multiples of unit, and returns 2^window times unit.
func (r *rows) fill(lane int, unit *extended) extended {
	var points [entries]extended
	var inverses, scratch [entries]element
	sum := neutral
	for i := range entries {
		points[i] = sum
		inverses[i] = sum[2] // Z, which is inverted below
		p25519.AddExtended(&sum, unit, &twiceD)
	}
	p25519.Field.InvertAll(inverses[:], scratch[:])
	for i := range entries {
		entry := toAddend(&points[i], &inverses[i])
		r.set(lane, i, &entry)
	}
	next := points[entries-1]
	p25519.AddExtended(&next, &points[entries-1], &twiceD)
	return next
}

func (r *rows) set(lane, index int, entry *addend) {
	for part := range entry {
		for i, word := range entry[part] {
			r[index][part][i][lane] = word
		}
	}
}

// toAddend converts p, given 1/Z.
func toAddend(p *extended, inverse *element) (q addend) {
	var x, y element
	p25519.Mul(&x, &p[0], inverse)
	p25519.Mul(&y, &p[1], inverse)
	p25519.Add(&q[0], &y, &x)
	p25519.Half(&q[0], &q[0])
	p25519.Sub(&q[1], &q[0], &x)
	p25519.Mul(&q[2], &x, &y)
	p25519.Mul(&q[2], &q[2], &twiceD)
	p25519.Half(&q[2], &q[2])
	return q
}

// recode cuts the clamped k into digits from -16 to 15.
func (k *Scalar) recode(all *[groups]digits) {
	var padded [Size + 4]byte
	*(*Scalar)(padded[:]) = k.clamped()
	var carry uint64
	for i := range all {
		const groupBits = window * lanes
		low := uint(groupBits * i)
		bits := uint64(binary.LittleEndian.Uint32(padded[low/8:])) >> (low % 8)
		for lane := range lanes {
			digit := bits&(1<<window-1) + carry
			bits >>= window
			carry = (digit + 1<<(window-1)) >> window
			negative := -carry
			all[i].size[lane] = ((digit - carry<<window) ^ negative) - negative
			all[i].negative[lane] = negative
		}
	}
}

// timesBase returns [k]9. Its denominator is never zero.
func (k *Scalar) timesBase() (u fraction) {
	var all [groups]digits
	k.recode(&all)
	var sum extended
	sumDigits(&sum, baseTable(), &all)
	// u = (1 + y)/(1 - y)
	p25519.Add(&u.numerator, &sum[2], &sum[1])
	p25519.Sub(&u.denominator, &sum[2], &sum[1])
	return u
}

// sumDigitsGeneric sets sum to that of the entries that the digits pick.
func sumDigitsGeneric(sum *extended, table *[groups]rows, all *[groups]digits) {
	*sum = neutral
	var term addend
	for i := range table {
		for lane := range lanes {
			table[i].lookup(&term, lane, all[i].size[lane])
			p25519.AddEdwards(sum, &term, all[i].negative[lane])
		}
	}
}

// lookup sets dst to an entry of one row. It reads the whole row, to keep index secret.
func (r *rows) lookup(dst *addend, lane int, index uint64) {
	lane &= lanes - 1 // This spares the loop its bounds checks.
	for part := range dst {
		var w0, w1, w2, w3 uint64
		for i := range r {
			x := &r[i][part]
			mask := ^field.Nonzero(uint64(i) ^ index)
			w0 |= x[0][lane] & mask
			w1 |= x[1][lane] & mask
			w2 |= x[2][lane] & mask
			w3 |= x[3][lane] & mask
		}
		dst[part] = element{w0, w1, w2, w3}
	}
}

package bigmod

// A table is a list of residues in one block of memory.
type table struct {
	words int
	data  []uint64
}

func (m *Modulus) newTable(entries int) table {
	return table{m.words, aligned(entries * m.words)}
}

// at returns the entry at a public index.
func (t table) at(i int) []uint64 { return t.data[i*t.words:][:t.words] }

// Exp returns xᵉ mod n, for any x, and e below 2^bits.
func (m *Modulus) Exp(x, e Nat, bits int) Nat {
	// Every lookup reads the whole table, so wider windows cost more than they save.
	const shortExponentBits = 384
	width := 5
	if bits <= shortExponentBits {
		width = 4
	}
	powers := m.newTable(1 << width)
	copy(powers.at(0), m.toMontgomery(Nat{1}))
	copy(powers.at(1), m.toMontgomery(x))
	for i := 2; i < 1<<width; i += 2 {
		m.multiplier.Mul(powers.at(i), powers.at(i/2), powers.at(i/2))
		m.multiplier.Mul(powers.at(i+1), powers.at(i), powers.at(1))
	}
	steps := (bits + width - 1) / width
	return m.multiplyEntries(powers, steps, width, func(step int) uint64 {
		return e.bitsAt(step*width, width)
	})
}

// multiplyEntries returns the product of the table's entries at the secret indexes
// index(steps-1) down to index(0). Before each entry after the first, it squares
// the running product the given number of times.
func (m *Modulus) multiplyEntries(t table, steps, squarings int, index func(step int) uint64) Nat {
	z, entry := aligned(m.words), aligned(m.words)
	lookup(z, t.data, int(index(max(steps-1, 0))))
	for step := steps - 2; step >= 0; step-- {
		lookup(entry, t.data, int(index(step)))
		for range squarings {
			m.multiplier.Mul(z, z, z)
		}
		m.multiplier.Mul(z, z, entry)
	}
	return m.mulFromMontgomery(z, Nat{1})
}

// teeth is how many bits of the exponent a comb takes at a time.
const teeth = 6

// A FixedBase raises one number to many powers, by Lim and Lee's comb.
type FixedBase struct {
	m       *Modulus
	spacing int   // bits from one tooth to the next
	powers  table // entry i is the product of g^(2^(j·spacing)) over the bits j of i
}

// NewFixedBase prepares g for exponents below 2^bits.
func (m *Modulus) NewFixedBase(g Nat, bits int) *FixedBase {
	f := &FixedBase{m: m, spacing: (bits + teeth - 1) / teeth, powers: m.newTable(1 << teeth)}
	copy(f.powers.at(0), m.toMontgomery(Nat{1}))
	tooth := m.toMontgomery(g)
	for j := range teeth {
		for i := range 1 << j {
			m.multiplier.Mul(f.powers.at(1<<j+i), f.powers.at(i), tooth)
		}
		for range f.spacing {
			m.multiplier.Mul(tooth, tooth, tooth)
		}
	}
	return f
}

// Exp returns gᵉ mod n.
func (f *FixedBase) Exp(e Nat) Nat {
	return f.m.multiplyEntries(f.powers, f.spacing, 1, func(step int) (index uint64) {
		for j := range teeth {
			index |= e.bitsAt(j*f.spacing+step, 1) << j
		}
		return index
	})
}

package curve

import "github.com/keyrace/keyrace/internal/crypto/arith/field"

// lookupGeneric is Lookup. It reads the whole table, under masks.
func lookupGeneric[E field.Element](dst *[2]E, table [][2]E, index uint64) {
	var x, y E
	for i := range table {
		entry := &table[i]
		mask := ^field.Nonzero(uint64(i+1) ^ index) // set if i+1 == index
		for j := range len(x) {
			x[j] |= entry[0][j] & mask
			y[j] |= entry[1][j] & mask
		}
	}
	*dst = [2]E{x, y}
}

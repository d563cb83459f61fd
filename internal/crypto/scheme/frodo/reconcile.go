package frodo

const (
	// keyBits is how many bits of the key each entry gives: which of 16 steps of q
	// is nearest to it.
	keyBits  = 4
	stepBits = qBits - keyBits
	step     = 1 << stepBits
)

// hint says of each entry in which half of a step it lies, lowest bit first.
func hint(dst []byte, v *[squareEntries]uint16) {
	for i, x := range v {
		dst[i/8] |= byte((x>>(stepBits-1))&1) << (i % 8)
	}
}

// reconcile finds the entries that are within a quarter step of a rounding boundary.
// It moves each by a quarter step: up if its hint is 1, and else down.
func reconcile(w *[squareEntries]uint16, hints []byte) {
	for i, x := range w {
		near := ((x + step/4) >> (stepBits - 1)) & 1
		up := uint16((hints[i/8] >> (i % 8)) & 1)
		w[i] += -near & (up*(step/2) - step/4)
	}
}

// round returns the key: each entry's nearest step, the first in a byte's top bits.
func round(v *[squareEntries]uint16) []byte {
	key := make([]byte, SharedKeySize)
	for i, x := range v {
		nearest := ((x + step/2) >> stepBits) % (1 << keyBits)
		key[i/2] = key[i/2]<<keyBits | byte(nearest)
	}
	return key
}

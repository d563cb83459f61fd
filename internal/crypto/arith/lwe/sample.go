package lwe

// Sample turns uniform words, a multiple of 64, into noise in place. An entry's
// magnitude is the number of the table's bounds that are less than the word's top
// 15 bits, and its sign is the word's low bit. Every bound must be below 2^15.
func Sample(words, table []uint16) {
	if len(words) == 0 || len(words)%(Short*Short) != 0 || len(table) == 0 {
		panic("lwe: a matrix or a table has the wrong size")
	}
	sample(words, table)
}

func sampleGeneric(words, table []uint16) {
	for i, word := range words {
		magnitude := uint16(0)
		negative := -(word & 1)
		for _, bound := range table {
			magnitude += (bound - (word >> 1)) >> 15
		}
		words[i] = (magnitude ^ negative) - negative
	}
}

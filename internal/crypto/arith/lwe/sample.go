package lwe

// Sample turns uniform words, a multiple of 64, into noise in place. The size of
// an entry is how many of the table's bounds, which are below 2^15, lie below the
// word's top 15 bits. The word's low bit makes it negative.
func Sample(words, table []uint16) {
	if len(words) == 0 || len(words)%(Short*Short) != 0 || len(table) == 0 {
		panic("lwe: a matrix or a table has the wrong size")
	}
	sample(words, table)
}

func sampleGeneric(words, table []uint16) {
	for i, word := range words {
		size, negative := uint16(0), -(word & 1)
		for _, bound := range table {
			size += (bound - word>>1) >> 15
		}
		words[i] = size ^ negative - negative
	}
}

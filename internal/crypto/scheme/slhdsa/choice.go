package slhdsa

import "encoding/binary"

// A choice is the leaves that a message's digest picks (Algorithm 19, lines 6 to 12).
type choice struct {
	fors [maxForsTrees]uint32 // one in each FORS tree, counted across all of them
	tree uint64               // in the lowest layer
	leaf uint32               // in that tree
}

func (p *shape) choose(digest *[digestSize]byte) (c choice) {
	for i := range p.forsTrees {
		bit := i * p.forsHeight
		window := binary.BigEndian.Uint32(digest[bit>>3:]) << (bit & 7)
		c.fors[i] = uint32(i)<<p.forsHeight | window>>(32-p.forsHeight)
	}
	rest := digest[(p.forsTrees*p.forsHeight+7)>>3:]
	c.tree, rest = takeBits(rest, (p.layers-1)*p.treeHeight)
	leaf, _ := takeBits(rest, p.treeHeight)
	c.leaf = uint32(leaf)
	return c
}

// takeBits reads the fewest whole bytes that hold a number of bits, and keeps the lowest.
func takeBits(from []byte, bits int) (number uint64, rest []byte) {
	size := (bits + 7) >> 3
	for _, b := range from[:size] {
		number = number<<8 | uint64(b)
	}
	return number & (1<<bits - 1), from[size:]
}

// rise moves to the leaf, one layer up, that signs the current tree.
func (c *choice) rise(treeHeight int) {
	c.leaf = uint32(c.tree & (1<<treeHeight - 1))
	c.tree >>= treeHeight
}

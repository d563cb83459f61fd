package slhdsa

import "encoding/binary"

// An address says where in the key a hash belongs (section 4.2).
//
// The SHA-2 sets hash a compressed address, of 22 bytes (section 11.2). It is kept at
// the end of the array, where its type and its last three words fall on those of the
// full form.
type address [addressSize]byte

const (
	addressSize    = 32
	compressedSize = 22
	compressedAt   = addressSize - compressedSize

	kindAt    = 19 // the type's lowest byte
	keyPairAt = 20
	upperAt   = 24 // the chain's number, or the height in a tree
	lowerAt   = 28 // the step along a chain, or the index in a tree
)

// A kind is the type of an address.
type kind byte

const (
	wotsHash kind = iota
	wotsPublic
	xmssTree
	forsTree
	forsRoots
	wotsSecret
	forsSecret
)

// treeAddress returns the address of an XMSS tree, without a type.
func (p *shape) treeAddress(layer int, tree uint64) (a address) {
	if p.shake {
		a[3] = byte(layer)
		binary.BigEndian.PutUint64(a[8:], tree)
	} else {
		a[compressedAt] = byte(layer)
		binary.BigEndian.PutUint64(a[compressedAt+1:], tree)
	}
	return a
}

// of returns an address in the same XMSS tree, with a type and a key pair.
func (a *address) of(k kind, keyPair uint32) address {
	b := *a
	b.setKind(k)
	binary.BigEndian.PutUint32(b[keyPairAt:], keyPair)
	b.setPosition(0, 0)
	return b
}

// setKind changes the type and nothing else.
func (a *address) setKind(k kind) { a[kindAt] = byte(k) }

// setPosition sets a chain and a step along it, or a node's height and index.
func (a *address) setPosition(upper, lower uint32) {
	binary.BigEndian.PutUint64(a[upperAt:], uint64(upper)<<32|uint64(lower))
}

// advance moves the address along its chain.
func (a *address) advance(steps int) { a[lowerAt+3] += byte(steps) }

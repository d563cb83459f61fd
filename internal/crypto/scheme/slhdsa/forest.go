package slhdsa

// A forest is Merkle trees side by side: the k trees of a FORS key, or one XMSS tree.
// The nodes of one height are numbered across all of its trees.
type forest struct {
	address address // of the inner nodes
	height  int
	// chosen has the leaf that signs in each tree. It is empty if only the root is wanted.
	chosen []uint32
	// signature has a part for each tree: what opens the chosen leaf, and then the
	// authentication path, which is the sibling of each node on the way to the root.
	signature []byte
	opening   int // the size of what opens a leaf
	n         int
}

func (p *shape) forsForest(c *choice, signature []byte) forest {
	tree := p.treeAddress(0, c.tree)
	return forest{tree.of(forsTree, c.leaf), p.forsHeight, c.fors[:p.forsTrees], signature, p.n, p.n}
}

func (p *shape) xmssForest(layer int, tree uint64, chosen []uint32, signature []byte) forest {
	a := p.treeAddress(layer, tree)
	return forest{a.of(xmssTree, 0), p.treeHeight, chosen, signature, p.chains() * p.n, p.n}
}

func (f *forest) isFORS() bool { return kind(f.address[kindAt]) == forsTree }

// isChosen reports whether a leaf of an XMSS tree is the one that signs.
func (f *forest) isChosen(leaf uint32) bool { return len(f.chosen) > 0 && f.chosen[0] == leaf }

// part returns the signature from a tree's part on.
func (f *forest) part(tree int) []byte { return f.signature[tree*(f.opening+f.height*f.n):] }

// sibling returns the node of a tree's authentication path at a height.
func (f *forest) sibling(tree, height int) []byte { return f.part(tree)[f.opening+height*f.n:][:f.n] }

// treesOf returns the range of signing trees that count nodes of a height lie in, from first on.
func (f *forest) treesOf(height int, first uint32, count int) (from, to int) {
	below := f.height - height
	return int(first) >> below, min(len(f.chosen), (int(first)+count-1)>>below+1)
}

// keepSiblings copies to the signature those of some nodes that are on an authentication path.
func (f *forest) keepSiblings(nodes []node, height int, first uint32) {
	from, to := f.treesOf(height, first, len(nodes))
	for tree := from; tree < to; tree++ {
		i := (f.chosen[tree]>>height ^ 1) - first
		if i < uint32(len(nodes)) {
			copy(f.sibling(tree, height), nodes[i][:])
		}
	}
}

// grow sets dst to the nodes of a height from first on, and signs with the chosen leaves
// below them. It is Algorithms 9 and 15 for a row of nodes, so that a batch stays full
// near the roots, and spans several trees where those are small.
func (s *signer) grow(dst []node, f *forest, height int, first uint32) {
	most := nodesAtOnce
	if height == 0 && !f.isFORS() {
		most = keysAtOnce
	}
	for len(dst) > 0 {
		row := dst[:min(len(dst), most)]
		switch {
		case height > 0:
			s.grow(s.rows[height-1][:2*len(row)], f, height-1, 2*first)
			s.join(row, f, height, first)
		case f.isFORS():
			s.forsLeaves(row, f, first)
		default:
			s.wotsKeys(row, f, first)
		}
		dst = dst[len(row):]
		first += uint32(len(row))
	}
}

// join sets dst to the parents of the nodes that have grown in the row below. It is apart
// from grow to keep the frames of that recursion small.
func (s *signer) join(dst []node, f *forest, height int, first uint32) {
	children := s.rows[height-1][:2*len(dst)]
	f.keepSiblings(children, height-1, 2*first)
	b := batch{s.pairs[:], pairStride, 2 * s.n}
	for i := range dst {
		a, nodes := b.begin(i, &f.address)
		a.setPosition(uint32(height), first+uint32(i))
		nodes = s.put(nodes, &children[2*i])
		s.put(nodes, &children[2*i+1])
	}
	s.sum(dst, &b)
}

// climb replaces the chosen leaf of each tree by the root to which its authentication
// path leads (Algorithm 11, lines 6 to 18, and Algorithm 17).
func (v *verifier) climb(nodes []node, f *forest) {
	b := batch{v.pairs[:], pairStride, 2 * v.n}
	for height := range f.height {
		for tree, leaf := range f.chosen {
			a, pair := b.begin(tree, &f.address)
			a.setPosition(uint32(height+1), leaf>>(height+1))
			ownAt := int(leaf>>height&1) * v.n
			v.put(pair[ownAt:], &nodes[tree])
			copy(pair[v.n-ownAt:], f.sibling(tree, height))
		}
		v.sum(nodes, &b)
	}
}

package slhdsa

// forsLeaves sets dst, of at most nodesAtOnce nodes, to the FORS leaves from first on,
// and opens the chosen ones among them (Algorithms 14 to 16).
func (s *signer) forsLeaves(dst []node, f *forest, first uint32) {
	links := s.links[:len(dst)]
	a := f.address
	a.setKind(forsSecret)
	for i := range links {
		links[i].address = a
		links[i].address.setPosition(0, first+uint32(i))
		links[i].value = s.secret
	}
	s.derive(links, forsTree)
	from, to := f.treesOf(0, first, len(links))
	for tree := from; tree < to; tree++ {
		i := f.chosen[tree] - first
		if i < uint32(len(links)) {
			copy(f.part(tree), links[i].value[:s.n])
		}
	}
	s.walk(links, 1)
	for i := range dst {
		dst[i] = links[i].value
	}
}

// forsKey sets dst[0] to the FORS public key, from the roots in v.roots (Algorithm 17, lines 21 to 24).
func (v *verifier) forsKey(dst []node, f *forest) {
	b := batch{v.long[:], longStride, v.forsTrees * v.n}
	a, nodes := b.begin(0, &f.address)
	a.setKind(forsRoots)
	for i := range v.forsTrees {
		nodes = v.put(nodes, &v.roots[i])
	}
	v.sum(dst, &b)
}

// forsFromSignature sets dst[0] to the public key under which the forest's signature
// signs its chosen leaves (Algorithm 17).
func (v *verifier) forsFromSignature(dst []node, f *forest) {
	links := v.oneKey[:len(f.chosen)]
	for tree, leaf := range f.chosen {
		links[tree].address = f.address
		links[tree].address.setPosition(0, leaf)
		links[tree].value = node(f.part(tree))
	}
	v.walk(links, 1)
	for tree := range links {
		v.roots[tree] = links[tree].value
	}
	v.climb(v.roots[:len(links)], f)
	v.forsKey(dst, f)
}

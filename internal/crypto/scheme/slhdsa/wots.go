package slhdsa

// digits say how far along each chain a WOTS+ signature's value is.
type digits [maxChains]uint8

// digitsOf returns the digits of a root, and of their checksum (Algorithm 7, lines 1 to 7).
func digitsOf(root []byte) (d digits) {
	checksum := 2 * len(root) * chainSteps
	for i, b := range root {
		d[2*i], d[2*i+1] = b>>digitBits, b&chainSteps
		checksum -= int(b>>digitBits + b&chainSteps)
	}
	for i := checksumDigits - 1; i >= 0; i-- {
		d[2*len(root)+i] = uint8(checksum & chainSteps)
		checksum >>= digitBits
	}
	return d
}

// remaining returns the steps from each digit to the end of its chain.
func (d digits) remaining() digits {
	for i := range d {
		d[i] = chainSteps - d[i]
	}
	return d
}

// A queue holds chains by the number of steps that they have yet to take.
type queue struct {
	// Each list is linked through next. Entries are a chain's number plus one, or zero for none.
	first   [chainSteps + 1]uint8
	next    [maxChains]uint8
	longest int // No chain has more steps left.
}

func (q *queue) push(chain, steps int) {
	q.next[chain] = q.first[steps]
	q.first[steps] = uint8(chain + 1)
	q.longest = max(q.longest, steps)
}

// pop removes a chain that has the most steps left. When all are done, steps is zero.
func (q *queue) pop() (chain, steps int) {
	for ; q.longest > 0; q.longest-- {
		if entry := q.first[q.longest]; entry != 0 {
			q.first[q.longest] = q.next[entry-1]
			return int(entry - 1), q.longest
		}
	}
	return 0, 0
}

// walkEach moves each link, and its address, by its own number of steps. It fills the
// lanes with the chains that have furthest to go, walks until one of them is done, and
// picks again, so a lane is idle only when fewer chains than lanes are left.
func (v *verifier) walkEach(links []link, steps *digits) {
	var q queue
	for i := range links {
		q.push(i, int(steps[i]))
	}
	lanes := v.lanes()
	var picked [maxLanes]struct{ chain, steps int }
	for {
		busy := 0
		for ; busy < lanes; busy++ {
			chain, left := q.pop()
			if left == 0 {
				break
			}
			picked[busy].chain, picked[busy].steps = chain, left
			v.walking[busy] = links[chain]
		}
		if busy == 0 {
			return
		}
		fewest := picked[busy-1].steps
		v.walk(v.walking[:busy], fewest)
		for lane, p := range picked[:busy] {
			links[p.chain].value = v.walking[lane].value
			links[p.chain].address.advance(fewest)
			q.push(p.chain, p.steps-fewest)
		}
	}
}

// putEnds makes record i the input of T for a WOTS+ public key, from the ends of its chains.
func (h *hasher) putEnds(b *batch, i int, tree *address, leaf uint32, ends []link) {
	a := tree.of(wotsPublic, leaf)
	_, nodes := b.begin(i, &a)
	for j := range ends {
		nodes = h.put(nodes, &ends[j].value)
	}
}

// wotsFromSignature sets dst[0] to the public key under which a signature signs a
// root (Algorithm 8). At least maxN bytes must follow the start of its last value.
func (v *verifier) wotsFromSignature(dst []node, tree *address, leaf uint32, root, signature []byte) {
	d := digitsOf(root)
	links := v.oneKey[:v.chains()]
	a := tree.of(wotsHash, leaf)
	for i := range links {
		links[i].address = a
		links[i].address.setPosition(uint32(i), uint32(d[i]))
		links[i].value = node(signature[i*v.n:])
	}
	remaining := d.remaining()
	v.walkEach(links, &remaining)
	b := batch{v.long[:], longStride, len(links) * v.n}
	v.putEnds(&b, 0, tree, leaf, links)
	v.sum(dst, &b)
}

// seedChains gives each link of a WOTS+ key SK.seed, and the address at which PRF
// makes its secret of that.
func (s *signer) seedChains(links []link, tree *address, leaf uint32) {
	a := tree.of(wotsSecret, leaf)
	for i := range links {
		links[i].address = a
		links[i].address.setPosition(uint32(i), 0)
		links[i].value = s.secret
	}
}

// derive turns seeded links into secrets, at addresses of the kind that hashes them next.
func (s *signer) derive(links []link, next kind) {
	s.walk(links, 1)
	for i := range links {
		links[i].address.setKind(next)
	}
}

// wotsSign writes the signature of a root (Algorithm 7). It then walks on to the ends of
// the chains, and leaves those in s.oneKey for the key's leaf, so no hash is computed twice.
func (s *signer) wotsSign(signature []byte, tree *address, leaf uint32, root []byte) {
	links := s.oneKey[:s.chains()]
	s.seedChains(links, tree, leaf)
	s.derive(links, wotsHash)
	d := digitsOf(root)
	s.walkEach(links, &d)
	for i := range links {
		copy(signature[i*s.n:], links[i].value[:s.n])
	}
	remaining := d.remaining()
	s.walkEach(links, &remaining)
}

// wotsKeys sets dst, of at most keysAtOnce nodes, to the WOTS+ public keys from a leaf on
// (Algorithm 6). If the forest has a chosen leaf, wotsSign must have signed with it.
func (s *signer) wotsKeys(dst []node, f *forest, first uint32) {
	chains := s.chains()
	links := s.links[:0]
	for i := range uint32(len(dst)) {
		if !f.isChosen(first + i) {
			links = links[:len(links)+chains]
			s.seedChains(links[len(links)-chains:], &f.address, first+i)
		}
	}
	s.derive(links, wotsHash)
	s.walk(links, chainSteps)

	b := batch{s.ends[:], longStride, chains * s.n}
	for i := range dst {
		leaf := first + uint32(i)
		ends := s.oneKey[:chains]
		if !f.isChosen(leaf) {
			ends, links = links[:chains], links[chains:]
		}
		s.putEnds(&b, i, &f.address, leaf, ends)
	}
	s.sum(dst, &b)
}

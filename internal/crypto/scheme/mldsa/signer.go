package mldsa

// A signer is what every signature by one key needs.
type signer struct {
	a     []nttElement // Â, by rows
	pairs []nttElement // s₂ + 2⁹s₁, where s₁ is 0 past its end
	t0    []nttElement
}

// Sign is Algorithm 7. The deterministic variant has zeros for random.
func (sk *PrivateKey) Sign(m Message, random *[RandomSize]byte) ([]byte, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	w := signWorkspaces.Get()
	defer signWorkspaces.Put(w)

	key := sk.ready.Load()
	if key == nil {
		usedBefore := sk.used.Swap(true)
		if !usedBefore {
			return sk.signOnce(w, m, random), nil
		}
		key = sk.keepSigner(&w.sponges)
	}
	return sk.sign(w, key, m, random), nil
}

// signOnce signs with a signer that it does not keep.
func (sk *PrivateKey) signOnce(w *signWorkspace, m Message, random *[RandomSize]byte) []byte {
	matrix := lastMatrices.Get()
	defer lastMatrices.PutWiped(matrix)
	matrix.load(sk.public, &w.sponges)

	vectors := secretVectors.Get()
	defer secretVectors.Put(vectors)
	key := sk.signer(matrix.a[:], vectors[:])
	return sk.sign(w, &key, m, random)
}

// load makes m the Â of pk, unless it is that already.
func (m *lastMatrix) load(pk *PublicKey, memory *sponges) {
	if m.isOf(pk) {
		return
	}
	s := sampler{sponges: memory, params: pk.params}
	s.queueMatrix(m.reset(pk.params), pk.encoded)
	s.awaitJobs(s.queued)
	m.markAs(pk)
}

// keepSigner makes the key ready for all its further signatures. Goroutines that race
// to do so get equal signers.
func (sk *PrivateKey) keepSigner(memory *sponges) *signer {
	e := sk.public.expansion.Load()
	if e == nil {
		e = sk.public.expand(memory)
	}
	key := sk.signer(e.a, make([]nttElement, 2*sk.public.params.k))
	sk.ready.Store(&key)
	return &key
}

// signer transforms the key's secrets into vectors, which must be at least 2k zeros.
func (sk *PrivateKey) signer(a, vectors []nttElement) signer {
	p, secrets := sk.public.params, sk.encoded[secretsAt:]
	key := signer{a: a, pairs: vectors[:p.k], t0: vectors[p.k : 2*p.k]}
	for i := range p.k {
		pair, t0 := (*ringElement)(&key.pairs[i]), (*ringElement)(&key.t0[i])
		if i < p.l {
			unpack(pair, secrets, i, p.secretCoding())
		}
		s2 := t0 // It is free until t₀ is unpacked.
		unpack(s2, secrets, p.l+i, p.secretCoding())
		join(pair, s2)
		ntt(&key.pairs[i], pair)
		unpack(t0, sk.encoded[p.t0At():], i, t0Coding)
		ntt(&key.t0[i], t0)
	}
	return key
}

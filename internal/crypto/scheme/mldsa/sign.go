package mldsa

// An attempt is the memory for one iteration of the signing loop.
type attempt struct {
	y       [maxL]nttElement  // the mask; from respond on, z
	low     [maxK]ringElement // w's low part; from respond on, less c·s₂
	c       [1]nttElement
	product ringElement
	spare   ringElement
	high    [maxK * n * 4 / 8]byte // w₁, encoded; the largest is 8 rows of 4 bits
	hint    [maxK]hintRow
}

// sign is Algorithm 7, for a message that has passed its check.
func (sk *PrivateKey) sign(w *signWorkspace, key *signer, m Message, random *[RandomSize]byte) []byte {
	p := sk.public.params
	s := sampler{sponges: &w.sponges, params: p, masks: &w.masks}
	mu := s.representative(m, (*[trSize]byte)(sk.encoded[trAt:]))
	s.sum(s.seed[:], sk.encoded[kAt:trAt], random[:], mu[:])

	signature := make([]byte, p.SignatureSize())
	commitment := signature[:p.commitmentSize]
	t := &w.attempt
	for kappa := 0; ; kappa += p.l {
		// The next attempt's mask is sampled beside this one's hashes.
		s.queueMasks(kappa)
		w1 := t.commit(&s, kappa, key.a)
		s.sum(commitment, mu[:], w1)
		s.challenge(&t.c[0], commitment, 1)
		accepted := t.respond(&s, kappa, key.pairs)
		if !accepted {
			continue
		}
		accepted = t.makeHint(p, key.t0)
		if accepted {
			break
		}
	}
	for i := range p.l {
		pack(signature[p.commitmentSize:], i, (*ringElement)(&t.y[i]), p.zCoding())
	}
	//assure:public(t.hint) The accepted hint is part of the signature.
	p.packHint(signature[p.hintAt():], t.hint[:p.k])
	return signature
}

// commit computes w = Ay, keeps its low part, and returns its high part's encoding.
func (t *attempt) commit(s *sampler, kappa int, a []nttElement) []byte {
	p := s.params
	for i := range p.l {
		unpack(&t.spare, s.awaitMask(kappa+i), 0, p.zCoding())
		ntt(&t.y[i], &t.spare)
	}
	for i := range p.k {
		multiply(&t.low[i], a[i*p.l:(i+1)*p.l], t.y[:p.l])
		decompose(&t.spare, &t.low[i], p.rounding)
		pack(t.high[:], i, &t.spare, plain(p.w1Bits))
	}
	return t.high[:p.k*encodedSize(p.w1Bits)]
}

// respond computes z and r₀, and reports whether both are short enough.
//
// Subtracting c·s₂ from w's low part gives the standard's r₀ unless the high part
// would change, and then both are too long. Each coefficient passes with a chance
// that does not depend on the key, so it is safe to stop at the first bad row.
func (t *attempt) respond(s *sampler, kappa int, pairs []nttElement) bool {
	p := s.params
	for i := range p.k {
		z := &t.spare
		if i < p.l {
			z = (*ringElement)(&t.y[i])
			unpack(z, s.awaitMask(kappa+i), 0, p.zCoding())
		}
		multiply(&t.product, pairs[i:i+1], t.c[:])
		respond(z, &t.low[i], &t.product)
		//assure:public Where an attempt fails may show, since its mask is never used again.
		if !isShort(&t.low[i], p.rounding.gamma2-p.beta()) || (i < p.l && !isShort(z, p.gamma1-p.beta())) {
			return false
		}
	}
	return true
}

// makeHint computes h, and reports whether c·t₀ is short and h has at most ω set bits.
func (t *attempt) makeHint(p *Params, t0 []nttElement) bool {
	count := 0
	for i := range p.k {
		multiply(&t.product, t0[i:i+1], t.c[:])
		unpack(&t.spare, t.high[:], i, plain(p.w1Bits))
		makeHint(&t.hint[i], &t.spare, &t.low[i], &t.product, p.rounding.gamma2)
		//assure:public Where an attempt fails may show, since its mask is never used again.
		if !isShort(&t.product, p.rounding.gamma2) {
			return false
		}
		count += weight(&t.hint[i])
	}
	//assure:public Where an attempt fails may show, since its mask is never used again.
	return count <= p.omega
}

package mlkem

// generate is K-PKE.KeyGen (FIPS 203, Algorithm 13).
// Each piece of the encoded public key goes to the long hash once it is known,
// so that H(ek) shares permutations with the rest of Â.
func (dk PrivateKey) generate(s *sampler, d []byte) {
	k, eta1, w := dk.Params.k, dk.Params.eta1, s.workspace
	//assure:public The matrix's seed is part of the public key.
	rho := s.hashG(d, []byte{byte(k)})
	dk.Fields.rho = rho
	w.matrixSeed = rho

	sHat := w.vector[:k]
	for i := range k {
		ntt(&w.product, s.noise(i, eta1))
		prepare(&sHat[i], &w.product)
		normalize(&w.product)
		encode(&dk.S[i], &w.product)
	}

	for i := range k {
		eHat := &w.product
		ntt(eHat, s.noise(k+i, eta1))

		// t̂[i] = Â[i]·ŝ + ê[i] is encoded straight into the long hash's input.
		t := (*Encoded)(w.longInput[s.written:])
		for from := 0; from < pieces; {
			to := s.awaitMatrix(i, from)
			publicPieces(t, w.entries[i*k:], sHat, eHat, from, to)
			s.written += (to - from) * encodedPieceSize
			from = to
		}
		dk.T[i] = *t
	}
	s.write(rho[:])
}

// encrypt is K-PKE.Encrypt (FIPS 203, Algorithm 14), with the r that [sampler.hashG] left in s.
func (ek PublicKey) encrypt(s *sampler, c []byte, m *[32]byte) {
	k, du, dv, w := ek.Params.k, ek.Params.du, ek.Params.dv, s.workspace
	s.awaitNoise(2*k + 1)

	yHat := w.vector[:k]
	for i := range k {
		ntt(&w.product, s.noise(i, ek.Params.eta1))
		prepare(&yHat[i], &w.product)
	}

	for i := range k {
		u := &w.sum
		dot(&w.product, ek.A[i:], k, yHat) // Column i of Â is row i of Âᵀ.
		inverseNTT(u, &w.product)
		add(u, s.noise(k+i, eta2))
		compress(c[i*encodedSize(du):], u, du)
	}

	v := &w.sum
	dot(&w.product, ek.T, 1, yHat)
	inverseNTT(v, &w.product)
	add(v, s.noise(2*k, eta2))
	mu := &w.term
	decompress(mu, m[:], 1)
	add(v, mu)
	compress(c[k*encodedSize(du):], v, dv)
}

// decrypt is K-PKE.Decrypt (FIPS 203, Algorithm 15).
func (dk PrivateKey) decrypt(w *workspace, m *[32]byte, c []byte) {
	k, du, dv := dk.Params.k, dk.Params.du, dk.Params.dv
	uHat := w.vector[:k]
	for i := range k {
		u := &w.term
		decompress(u, c[i*encodedSize(du):], du)
		ntt(&w.product, u)
		prepare(&uHat[i], &w.product)
	}
	dot(&w.product, dk.S, 1, uHat)
	inverseNTT(&w.sum, &w.product)
	v := &w.term
	decompress(v, c[k*encodedSize(du):], dv)
	subtract(v, &w.sum)
	compress(m[:], v, 1)
}

package mlkem

// generate is K-PKE.KeyGen (FIPS 203, Algorithm 13).
// Each piece of the encoded public key goes to the long hash once it is known,
// so that H(ek) shares permutations with the rest of Â.
func (dk PrivateKey) generate(s *sampler, d []byte) {
	k, w := dk.Params.k, s.workspace
	//assure:public The matrix's seed is part of the public key.
	rho := s.hashG(d, []byte{byte(k)})
	dk.Fields.rho = rho
	w.matrixSeed = rho

	s.awaitNoise(k)
	secret, e := w.noise[:k], w.noise[k:]
	sHat := w.vector[:k]
	for i := range k {
		ntt(&w.product, &secret[i])
		prepare(&sHat[i], &w.product)
		normalize(&w.product)
		encode(&dk.S[i], &w.product)
	}

	for i := range k {
		s.awaitNoise(k + i + 1)
		eHat := &w.product
		ntt(eHat, &e[i])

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
	y, e1, e2 := s.noise[:k], s.noise[k:2*k], &s.noise[2*k]

	yHat := w.vector[:k]
	for i := range k {
		ntt(&w.product, &y[i])
		prepare(&yHat[i], &w.product)
	}

	for i := range k {
		u := &w.sum
		dot(&w.product, ek.A[i:], k, yHat) // Column i of Â is row i of Âᵀ.
		inverseNTT(u, &w.product)
		add(u, &e1[i])
		compress(c[i*encodedSize(du):], u, du)
	}

	v := &w.sum
	mu := &y[0] // y is not needed again, so μ takes its memory.
	dot(&w.product, ek.T, 1, yHat)
	inverseNTT(v, &w.product)
	decompress(mu, m[:], 1)
	add(v, e2)
	add(v, mu)
	compress(c[k*encodedSize(du):], v, dv)
}

// decrypt is K-PKE.Decrypt (FIPS 203, Algorithm 15).
func (dk PrivateKey) decrypt(w *workspace, m *[32]byte, c []byte) {
	k, du, dv := dk.Params.k, dk.Params.du, dk.Params.dv
	u, v := &w.noise[0], &w.noise[1] // No noise is sampled yet, so its memory is free.
	uHat := w.vector[:k]
	for i := range k {
		decompress(u, c[i*encodedSize(du):], du)
		ntt(&w.product, u)
		prepare(&uHat[i], &w.product)
	}
	dot(&w.product, dk.S, 1, uHat)
	inverseNTT(&w.sum, &w.product)
	decompress(v, c[k*encodedSize(du):], dv)
	subtract(v, &w.sum)
	compress(m[:], v, 1)
}

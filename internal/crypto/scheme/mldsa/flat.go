package mldsa

// A FlatKey is a private key that is ready to sign, in one allocation that never changes.
// It is for crypto/mldsa under keyrace go: Go's keys are like that, so Go's tests count
// their allocations, and programs compare them with reflect.DeepEqual.
type FlatKey struct {
	a       [maxK * maxL]nttElement
	vectors [2 * maxK]nttElement
	private [4896]byte // Both have ML-DSA-87's size.
	public  [2592]byte
	params  *Params
}

// DeriveFlat is Algorithm 6.
func (p *Params) DeriveFlat(seed *[SeedSize]byte) *FlatKey {
	k := &FlatKey{params: p}
	pk := PublicKey{params: p, encoded: k.public[:p.PublicKeySize()]}
	sk := PrivateKey{public: &pk, encoded: k.private[:p.ExpandedKeySize()]}
	sk.generate(seed)
	sk.signer(nil, k.vectors[:])

	w := verifyWorkspaces.Get()
	defer w.release()
	matrix := lastMatrices.Get()
	defer lastMatrices.PutWiped(matrix)
	matrix.load(&pk, &w.sponges)
	copy(k.a[:p.k*p.l], matrix.a[:])
	return k
}

// CopyPublicKey copies the encoding of the public key to the start of dst.
func (k *FlatKey) CopyPublicKey(dst []byte) { copy(dst, k.public[:k.params.PublicKeySize()]) }

// Sign is [PrivateKey.Sign].
func (k *FlatKey) Sign(m Message, random *[RandomSize]byte) ([]byte, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	w := signWorkspaces.Get()
	defer signWorkspaces.Put(w)
	p := k.params
	sk := PrivateKey{public: &PublicKey{params: p}, encoded: k.private[:p.ExpandedKeySize()]}
	key := signer{a: k.a[:p.k*p.l], pairs: k.vectors[:p.k], t0: k.vectors[p.k : 2*p.k]}
	return sk.sign(w, &key, m, random), nil
}

// Verify reports whether a signature is valid under an encoded public key. It allocates nothing.
func (p *Params) Verify(publicKey []byte, m Message, signature []byte) bool {
	if len(publicKey) != p.PublicKeySize() || len(signature) != p.SignatureSize() || m.check() != nil {
		return false
	}
	w := verifyWorkspaces.Get()
	defer w.release()
	pk := PublicKey{params: p, encoded: publicKey}
	return pk.verifyOnce(w, m, signature) == nil
}

package assure

// public has every place where a value that was computed from a secret is allowed
// to steer the code. docs/security.md gives the reasons.
var public = []patch{
	// The matrix's seed, the public key in a stored key, and whether that key is valid.
	{"internal/crypto/scheme/mlkem/pke.go", "dk.Fields.rho = rho", "secret.Publish(rho[:]); @"},
	{"internal/crypto/scheme/mlkem/keys.go", "if err := dk.Parse(public)", "secret.Publish(public); secret.Publish(rest[:32]); @"},
	{"internal/crypto/scheme/mlkem/keys.go", "isReduced(&v[i])", "secret.Public(@)"},

	{"internal/crypto/scheme/frodokem/keys.go", "p.generate(public,", "secret.Publish(public[:lwe.SeedSize]); @"},
	{"internal/crypto/scheme/frodokem/keys.go", "outside < 0", "secret.Public(@)"},

	{"internal/crypto/scheme/mldsa/keys.go", "copy(encoded[:kAt], seeds[:])", "secret.Publish(seeds[:rhoSize]); @"},
	{"internal/crypto/scheme/mldsa/keys.go", "isShort(&f, p.eta+1)", "secret.Public(@)"},
	{"internal/crypto/scheme/mldsa/keys.go", "subtle.ConstantTimeCompare(sk.encoded, encoded)", "secret.Public(@)"},

	{"keyfile/keyfile.go", "subtle.ConstantTimeCompare(again, der)", "secret.Public(@)"},
	{"keyfile/algorithm.go", "subtle.ConstantTimeCompare(sent, received)", "secret.Public(@)"},
	{"keyfile/private.go", "subtle.ConstantTimeCompare(a.contents(key).expanded, forms.Expanded)", "secret.Public(@)"},

	// ML-DSA's rejections, and the hint once it is part of a signature.
	{"internal/crypto/scheme/mldsa/sampler.go", "j.progress += sampleSecret(", "j.progress += sampleWithPublicRejections("},
	{"internal/crypto/scheme/mldsa/sampler.go", "// collect uses", sampleWithPublicRejections + "@"},
	{"internal/crypto/scheme/mldsa/sample.go", "j > uint64(i)", "secret.Public(@)"},
	{"internal/crypto/scheme/mldsa/sign.go", "isShort(&t.low[i], p.rounding.gamma2-p.beta())", "secret.Public(@)"},
	{"internal/crypto/scheme/mldsa/sign.go", "isShort(z, p.gamma1-p.beta())", "secret.Public(@)"},
	{"internal/crypto/scheme/mldsa/sign.go", "isShort(&t.product, p.rounding.gamma2)", "secret.Public(@)"},
	{"internal/crypto/scheme/mldsa/sign.go", "count <= p.omega", "secret.Public(@)"},
	{"internal/crypto/scheme/mldsa/sign.go", "p.packHint(", "t.hint = secret.Public(t.hint); @"},
}

// sampleWithPublicRejections publishes which half-bytes are dropped, but not those that
// are kept. It makes the block fit that pattern, so traces of the sampler must agree.
// Memcheck cannot know that the kernel's pattern is the published one, and looks away.
const sampleWithPublicRejections = `
func sampleWithPublicRejections(out *[blockNibbles]byte, lanes *keccak.Lanes, lane int, eta int32) (count int) {
	for i := range keccak.Rate256 / 8 {
		w := lanes[i][lane]
		dropped := w >> 3 & (w>>2 | w>>1 | w) // above 8
		if eta == 2 {
			dropped = w >> 3 & (w >> 2) & (w >> 1) & w // 15
		}
		dropped &= 0x1111111111111111
		lanes[i][lane] = w&^(dropped<<3) | secret.Public(dropped)*15
	}
	secret.Unwatched(func() { count = sampleSecret(out, lanes, lane, eta) })
	return secret.Public(count)
}
`

package clib

import "github.com/keyrace/keyrace/bench"

// A Signer is a scheme whose keys are plain bytes, and whose signatures have one size.
// Its functions are given only buffers of the right sizes.
type Signer struct {
	Generate func(public, private []byte) error
	Sign     func(signature, private, message []byte) error
	Verify   func(public, message, signature []byte) error
}

// maxPrivate is the size of the largest private key, ML-DSA-87's in the form of FIPS 204.
const maxPrivate = 4896

// New returns a party.
func (f Signer) New(scheme bench.Scheme) bench.Signer {
	return &signer{f, Buffer(scheme.PublicBytes), Buffer(maxPrivate), Buffer(scheme.SignatureBytes)}
}

type signer struct {
	f                          Signer
	public, private, signature []byte
}

func (p *signer) GenerateKey() ([]byte, error) { return p.public, p.f.Generate(p.public, p.private) }

func (p *signer) Sign(message []byte) ([]byte, error) {
	return p.signature, p.f.Sign(p.signature, p.private, message)
}

func (p *signer) Verify(public, message, signature []byte) error {
	if len(public) != len(p.public) || len(signature) != len(p.signature) {
		return ErrSize
	}
	return p.f.Verify(public, message, signature)
}

// MaxECDSA is the size of the longest signature in DER, which is on P-521.
const MaxECDSA = 139

// SLHDSASets has the ends of the names of SLH-DSA's parameter sets, in the order in which wolfSSL numbers them.
var SLHDSASets = []string{
	"shake-128s", "shake-128f", "shake-192s", "shake-192f", "shake-256s", "shake-256f",
	"sha2-128s", "sha2-128f", "sha2-192s", "sha2-192f", "sha2-256s", "sha2-256f",
}

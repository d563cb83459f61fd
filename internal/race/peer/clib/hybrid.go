package clib

import "github.com/keyrace/keyrace/bench"

// tlsHybrids gives the parts of each group, in the order of their bytes.
var tlsHybrids = map[string][2]string{
	"x25519-ml-kem-768": {"ml-kem-768", "x25519"},
	"p256-ml-kem-768":   {"ecdh-p256", "ml-kem-768"},
	"p384-ml-kem-1024":  {"ecdh-p384", "ml-kem-1024"},
}

// Hybrids returns the TLS hybrids of which the code has both parts. As in the
// libraries' own TLS, a hybrid's keys, ciphertexts and secrets are its parts', end to end.
func (c Code) Hybrids() Code {
	hybrids := Code{}
	for name, parts := range tlsHybrids {
		first, second := c[parts[0]], c[parts[1]]
		if first.KEM != nil && second.KEM != nil {
			hybrids.AddKEM(name, func(scheme bench.Scheme) bench.KEM {
				return &hybrid{first.KEM(), second.KEM(), first.Scheme, NewKEMBuffers(scheme)}
			})
		}
	}
	return hybrids
}

type hybrid struct {
	first, second bench.KEM
	firstSizes    bench.Scheme
	out           KEMBuffers
}

func join(buffer, first, second []byte) []byte {
	return append(append(buffer[:0], first...), second...)
}

func (p *hybrid) GenerateKey() ([]byte, error) {
	first, err := p.first.GenerateKey()
	if err != nil {
		return nil, err
	}
	second, err := p.second.GenerateKey()
	return join(p.out.Public, first, second), err
}

func (p *hybrid) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if len(public) != len(p.out.Public) {
		return nil, nil, ErrSize
	}
	firstShared, firstCiphertext, err := p.first.Encapsulate(public[:p.firstSizes.PublicBytes])
	if err != nil {
		return nil, nil, err
	}
	shared, ciphertext, err = p.second.Encapsulate(public[p.firstSizes.PublicBytes:])
	return join(p.out.Sent, firstShared, shared), join(p.out.Ciphertext, firstCiphertext, ciphertext), err
}

func (p *hybrid) Decapsulate(ciphertext []byte) ([]byte, error) {
	if len(ciphertext) != len(p.out.Ciphertext) {
		return nil, ErrSize
	}
	first, err := p.first.Decapsulate(ciphertext[:p.firstSizes.CiphertextBytes])
	if err != nil {
		return nil, err
	}
	second, err := p.second.Decapsulate(ciphertext[p.firstSizes.CiphertextBytes:])
	return join(p.out.Received, first, second), err
}

func (p *hybrid) Close() error { return closeAll(p.first, p.second) }

package clib

import "github.com/keyrace/keyrace/bench"

// An Agreer is one side of Diffie-Hellman. It may also be an [io.Closer].
type Agreer interface {
	GenerateKey() (public []byte, err error)
	Agree(public []byte) (shared []byte, err error)
}

// AddAgreement adds Diffie-Hellman as a KEM: the ciphertext is a second public key.
func (c Code) AddAgreement(name string, newSide func(bench.Scheme) Agreer) {
	c.AddKEM(name, func(scheme bench.Scheme) bench.KEM { return &agreement{newSide(scheme), newSide(scheme)} })
}

type agreement struct {
	Agreer
	ephemeral Agreer
}

func (p *agreement) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	ciphertext, err = p.ephemeral.GenerateKey()
	if err != nil {
		return nil, nil, err
	}
	shared, err = p.ephemeral.Agree(public)
	return shared, ciphertext, err
}

func (p *agreement) Decapsulate(ciphertext []byte) ([]byte, error) { return p.Agree(ciphertext) }

func (p *agreement) Close() error { return closeAll(p.Agreer, p.ephemeral) }

// X25519 is that scheme in a library whose keys are plain bytes.
type X25519 struct {
	Generate func(public, private []byte)
	Agree    func(shared, private, public []byte) error
}

// New returns one side.
func (f X25519) New(bench.Scheme) Agreer { return &x25519{f: f} }

type x25519 struct {
	f                       X25519
	public, private, shared [32]byte
}

func (p *x25519) GenerateKey() ([]byte, error) {
	p.f.Generate(p.public[:], p.private[:])
	return p.public[:], nil
}

func (p *x25519) Agree(public []byte) ([]byte, error) {
	if len(public) != len(p.public) {
		return nil, ErrSize
	}
	return p.shared[:], p.f.Agree(p.shared[:], p.private[:], public)
}

package circl

import (
	"io"

	"github.com/cloudflare/circl/kem"
	"github.com/cloudflare/circl/kem/xwing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/party"
)

type publicKey[T any] interface {
	*T
	Pack(buffer []byte)
	Unpack(buffer []byte) error
	EncapsulateTo(ciphertext, shared, seed []byte)
}

type privateKey[T any] interface {
	*T
	Pack(buffer []byte)
	DecapsulateTo(shared, ciphertext []byte)
}

// A typedKEM uses a scheme's own key types, which write into the caller's buffers.
// They panic on a wrong length, so lengths are checked here.
type typedKEM[P, S any, Public publicKey[P], Private privateKey[S]] struct {
	scheme   kem.Scheme
	generate func(io.Reader) (Public, Private, error)
	unpack   func(Private, []byte) error

	key    Private
	parsed P
	stored S

	public, ciphertext, sent, received []byte
}

func typed[P, S any, Public publicKey[P], Private privateKey[S]](
	scheme kem.Scheme, generate func(io.Reader) (Public, Private, error), unpack func(Private, []byte) error,
) func() bench.KEM {
	return func() bench.KEM {
		return &typedKEM[P, S, Public, Private]{
			scheme: scheme, generate: generate, unpack: unpack,
			public: make([]byte, scheme.PublicKeySize()), ciphertext: make([]byte, scheme.CiphertextSize()),
			sent: make([]byte, scheme.SharedKeySize()), received: make([]byte, scheme.SharedKeySize()),
		}
	}
}

func (p *typedKEM[P, S, Public, Private]) GenerateKey() ([]byte, error) {
	public, private, err := p.generate(nil)
	if err != nil {
		return nil, err
	}
	p.key = private
	public.Pack(p.public)
	return p.public, nil
}

func (p *typedKEM[P, S, Public, Private]) ParsePublicKey(public []byte) error {
	if len(public) != len(p.public) {
		return kem.ErrPubKeySize
	}
	return Public(&p.parsed).Unpack(public)
}

func (p *typedKEM[P, S, Public, Private]) EncapsulateParsed() (shared, ciphertext []byte, err error) {
	Public(&p.parsed).EncapsulateTo(p.ciphertext, p.sent, nil)
	return p.sent, p.ciphertext, nil
}

func (p *typedKEM[P, S, Public, Private]) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if err := p.ParsePublicKey(public); err != nil {
		return nil, nil, err
	}
	return p.EncapsulateParsed()
}

func (p *typedKEM[P, S, Public, Private]) Decapsulate(ciphertext []byte) ([]byte, error) {
	return p.decapsulate(p.key, ciphertext)
}

func (p *typedKEM[P, S, Public, Private]) StorePrivateKey() ([]byte, error) {
	private := make([]byte, p.scheme.PrivateKeySize())
	p.key.Pack(private)
	return private, nil
}

func (p *typedKEM[P, S, Public, Private]) DecapsulateStored(private, ciphertext []byte) ([]byte, error) {
	if err := p.unpack(&p.stored, private); err != nil {
		return nil, err
	}
	return p.decapsulate(&p.stored, ciphertext)
}

func (p *typedKEM[P, S, Public, Private]) decapsulate(key Private, ciphertext []byte) ([]byte, error) {
	if len(ciphertext) != len(p.ciphertext) {
		return nil, kem.ErrCiphertextSize
	}
	key.DecapsulateTo(p.received, ciphertext)
	return p.received, nil
}

func generateXWing(random io.Reader) (*xwing.PublicKey, *xwing.PrivateKey, error) {
	private, public, err := xwing.GenerateKeyPair(random)
	return public, private, err
}

func unpackXWing(key *xwing.PrivateKey, private []byte) error {
	key.Unpack(private)
	return nil
}

// untyped is for a scheme that CIRCL offers only through its common interface.
func untyped(scheme kem.Scheme) party.KEM[kem.PrivateKey] {
	return party.KEM[kem.PrivateKey]{
		GenerateKey: func() (kem.PrivateKey, []byte, error) {
			public, private, err := scheme.GenerateKeyPair()
			if err != nil {
				return nil, nil, err
			}
			encoded, err := public.MarshalBinary()
			return private, encoded, err
		},
		Encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
			key, err := scheme.UnmarshalBinaryPublicKey(public)
			if err == nil {
				ciphertext, shared, err = scheme.Encapsulate(key)
			}
			return shared, ciphertext, err
		},
		Decapsulate: scheme.Decapsulate,
	}
}

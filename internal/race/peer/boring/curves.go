package boring

import (
	"errors"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

func addX25519(code clib.Code, library dynlib.Library) {
	var c struct{ X25519_keypair, X25519 dynlib.Func }
	if library.Bind(&c) != nil {
		return
	}
	code.AddAgreement("x25519", clib.X25519{
		Generate: func(public, private []byte) { c.X25519_keypair.Call(public, private) },
		Agree: func(shared, private, public []byte) error {
			return clib.One("X25519", c.X25519.Int(shared, private, public))
		},
	}.New)
}

func addEd25519(code clib.Code, library dynlib.Library) {
	var c struct{ ED25519_keypair, ED25519_sign, ED25519_verify dynlib.Func }
	if library.Bind(&c) != nil {
		return
	}
	code.AddSigner("ed25519", clib.Signer{
		Generate: func(public, private []byte) error {
			c.ED25519_keypair.Call(public, private)
			return nil
		},
		Sign: func(signature, private, message []byte) error {
			return clib.One("ED25519_sign", c.ED25519_sign.Int(signature, message, len(message), private))
		},
		Verify: func(public, message, signature []byte) error {
			return clib.One("ED25519_verify", c.ED25519_verify.Int(message, len(message), signature, public))
		},
	}.New)
}

type curveFunctions struct {
	EC_KEY_new_by_curve_name, EC_KEY_free, EC_KEY_generate_key, EC_KEY_get0_group, EC_KEY_get0_public_key, EC_KEY_set_public_key,
	EC_POINT_new, EC_POINT_free, EC_POINT_point2oct, EC_POINT_oct2point,
	ECDH_compute_key, ECDSA_sign, ECDSA_verify, SHA256, SHA384 dynlib.Func
}

// The libraries' numbers for the curves.
const nidP224, nidP256, nidP384, nidP521 = 713, 415, 715, 716

func addCurves(code clib.Code, library dynlib.Library) {
	c := new(curveFunctions)
	if library.Bind(c) != nil {
		return
	}
	for name, nid := range map[string]int{"ecdh-p256": nidP256, "ecdh-p384": nidP384, "ecdh-p521": nidP521} {
		code.AddAgreement(name, func(scheme bench.Scheme) clib.Agreer {
			return &ecdh{c.newKey(nid, scheme), clib.Buffer(scheme.SharedBytes)}
		})
	}
	addECDSA := func(name string, nid int, hash dynlib.Func, digestBytes int) {
		code.AddSigner(name, func(scheme bench.Scheme) bench.Signer {
			return &ecdsa{curveKey: c.newKey(nid, scheme), other: c.EC_KEY_new_by_curve_name.Call(nid), hash: hash, digest: clib.Buffer(digestBytes)}
		})
	}
	addECDSA("ecdsa-p224", nidP224, c.SHA256, 32)
	addECDSA("ecdsa-p256", nidP256, c.SHA256, 32)
	addECDSA("ecdsa-p384", nidP384, c.SHA384, 48)
}

// A curveKey is a key pair, with room for another party's point.
type curveKey struct {
	*curveFunctions
	key, group, point dynlib.Pointer
	public            []byte
}

func (c *curveFunctions) newKey(nid int, scheme bench.Scheme) curveKey {
	key := c.EC_KEY_new_by_curve_name.Call(nid)
	group := c.EC_KEY_get0_group.Call(key)
	return curveKey{c, key, group, c.EC_POINT_new.Call(group), clib.Buffer(scheme.PublicBytes)}
}

func (k *curveKey) GenerateKey() ([]byte, error) {
	if err := clib.One("EC_KEY_generate_key", k.EC_KEY_generate_key.Int(k.key)); err != nil {
		return nil, err
	}
	const uncompressed = 4
	point := k.EC_KEY_get0_public_key.Call(k.key)
	length := k.EC_POINT_point2oct.Int(k.group, point, uncompressed, k.public, len(k.public), nil)
	if length != len(k.public) {
		return nil, clib.ErrSize
	}
	return k.public, nil
}

func (k *curveKey) parsePoint(public []byte) error {
	return clib.One("EC_POINT_oct2point", k.EC_POINT_oct2point.Int(k.group, k.point, public, len(public), nil))
}

func (k *curveKey) Close() error {
	k.point.Release(k.EC_POINT_free)
	k.key.Release(k.EC_KEY_free)
	return nil
}

type ecdh struct {
	curveKey
	shared []byte
}

func (p *ecdh) Agree(public []byte) ([]byte, error) {
	if err := p.parsePoint(public); err != nil {
		return nil, err
	}
	length := p.ECDH_compute_key.Int(p.shared, len(p.shared), p.point, p.key, nil)
	if length != len(p.shared) {
		return nil, errors.New("ECDH_compute_key failed")
	}
	return p.shared, nil
}

type ecdsa struct {
	curveKey
	other     dynlib.Pointer
	hash      dynlib.Func
	digest    []byte
	signature [clib.MaxECDSA]byte
	length    uint32
}

func (p *ecdsa) Sign(message []byte) ([]byte, error) {
	p.hash.Call(message, len(message), p.digest)
	result := p.ECDSA_sign.Int(0, p.digest, len(p.digest), p.signature[:], dynlib.Ref(&p.length), p.key)
	return p.signature[:p.length], clib.One("ECDSA_sign", result)
}

func (p *ecdsa) Verify(public, message, signature []byte) error {
	if err := p.parsePoint(public); err != nil {
		return err
	}
	if err := clib.One("EC_KEY_set_public_key", p.EC_KEY_set_public_key.Int(p.other, p.point)); err != nil {
		return err
	}
	p.hash.Call(message, len(message), p.digest)
	return clib.One("ECDSA_verify", p.ECDSA_verify.Int(0, p.digest, len(p.digest), signature, len(signature), p.other))
}

func (p *ecdsa) Close() error {
	p.other.Release(p.EC_KEY_free)
	return p.curveKey.Close()
}

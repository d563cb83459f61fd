package ec

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/asn1"
	"fmt"
	"math/big"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/keyrace/keyrace/internal/crypto/dersig"
	"github.com/keyrace/keyrace/internal/testenv"
)

// A subject pairs a curve with the standard library's form of it. For the two
// curves that it lacks, that is its math/big code on our constants.
type subject struct {
	name     string
	ours     *Params
	standard elliptic.Curve
}

var (
	standard160 = custom(secp160r1, "ffffffffffffffffffffffffffffffff7fffffff", "0100000000000000000001f4c8f927aed3ca752257")
	standard192 = custom(secp192r1, "fffffffffffffffffffffffffffffffeffffffffffffffff", "ffffffffffffffffffffffff99def836146bc9b1b4d22831")

	subjects = []subject{
		{"p160", P160, standard160}, {"p160-general", P160General, standard160},
		{"p192", P192, standard192}, {"p224", P224, elliptic.P224()},
		{"p256", P256, elliptic.P256()}, {"p256-general", P256General, elliptic.P256()},
		{"p384", P384, elliptic.P384()},
	}
)

func custom(e equation, p, n string) elliptic.Curve {
	parse := func(digits string) *big.Int {
		x, _ := new(big.Int).SetString(digits, 16)
		return x
	}
	return &elliptic.CurveParams{P: parse(p), N: parse(n), B: parse(e.b), Gx: parse(e.x), Gy: parse(e.y), BitSize: 4 * len(p)}
}

func eachCurve(t *testing.T, test func(*testing.T, subject)) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, s := range subjects {
			t.Run(s.name, func(t *testing.T) { test(t, s) })
		}
	})
}

func rounds(full int) int {
	if testing.Short() {
		return 1
	}
	return full
}

func (s subject) order() *big.Int { return s.standard.Params().N }

func (s subject) scalar(k *big.Int) []byte {
	return k.FillBytes(make([]byte, (s.order().BitLen()+7)/8))
}

func (s subject) encode(x, y *big.Int) []byte {
	size := s.standard.Params().BitSize / 8
	return slices.Concat([]byte{4}, x.FillBytes(make([]byte, size)), y.FillBytes(make([]byte, size)))
}

func (s subject) standardKey(k *PrivateKey) *ecdsa.PrivateKey {
	half := 1 + len(k.public)/2
	x := new(big.Int).SetBytes(k.public[1:half])
	y := new(big.Int).SetBytes(k.public[half:])
	return &ecdsa.PrivateKey{PublicKey: ecdsa.PublicKey{Curve: s.standard, X: x, Y: y}, D: new(big.Int).SetBytes(k.scalar)}
}

// keyOf returns the key that has the scalar k, unless key generation rejects that.
func (s subject) keyOf(k []byte) (*PrivateKey, error) {
	return s.ours.GenerateKey(bytes.NewReader(k))
}

// Scalars near 0 and n are where a sum meets infinity or its own term.
func TestMultiplicationAgreesWithGo(t *testing.T) {
	eachCurve(t, func(t *testing.T, s subject) {
		random := testenv.Random(s.name)
		generator := s.encode(s.standard.Params().Gx, s.standard.Params().Gy)
		for i := range int64(rounds(34)) {
			drawn := new(big.Int).SetBytes(testenv.Must(s.ours.GenerateKey(random)).scalar)
			for _, k := range []*big.Int{big.NewInt(i + 1), new(big.Int).Sub(s.order(), big.NewInt(i+1)), drawn} {
				want := s.encode(s.standard.ScalarBaseMult(s.scalar(k))) //nolint:staticcheck // crypto/ecdh lacks three of the curves.
				key := testenv.Must(s.keyOf(s.scalar(k)))
				if got := testenv.Must(key.Mul(generator)); !bytes.Equal(got, want) || !bytes.Equal(key.PublicKey(), want) {
					t.Fatalf("[%x]G = %x, and from the table %x; want %x", k, got, key.PublicKey(), want)
				}
			}
		}
	})
}

func TestECDHWithGo(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		for ours, theirs := range map[*Params]ecdh.Curve{P256: ecdh.P256(), P384: ecdh.P384()} {
			random := testenv.Random(fmt.Sprint(theirs))
			for range rounds(20) {
				peer := testenv.Must(theirs.NewPrivateKey(testenv.Must(ours.GenerateKey(random)).scalar))
				shared, ciphertext, err := ours.Encapsulate(random, peer.PublicKey().Bytes())
				if err != nil || !bytes.Equal(shared, testenv.Must(peer.ECDH(testenv.Must(theirs.NewPublicKey(ciphertext))))) {
					t.Fatalf("%v: Go does not reach the encapsulated secret: %v", theirs, err)
				}
				key := testenv.Must(ours.GenerateKey(random))
				want := testenv.Must(peer.ECDH(testenv.Must(theirs.NewPublicKey(key.PublicKey()))))
				if got := testenv.Must(key.Decapsulate(peer.PublicKey().Bytes())); !bytes.Equal(got, want) {
					t.Fatalf("%v: decapsulated %x, want %x", theirs, got, want)
				}
			}
		}
	})
}

func TestECDSAWithGo(t *testing.T) {
	eachCurve(t, func(t *testing.T, s subject) {
		random := testenv.Random(s.name)
		for i := range rounds(10) {
			key := testenv.Must(s.ours.GenerateKey(random))
			message := random.Bytes(10 * i)
			short, long := sha256.Sum256(message), sha512.Sum384(message)
			digest := short[:]
			if s.ours == P384 {
				digest = long[:]
			}
			peer := s.standardKey(key)
			if signature := testenv.Must(key.Sign(random, message)); !ecdsa.VerifyASN1(&peer.PublicKey, digest[:], signature) {
				t.Fatalf("Go refuses %x", signature)
			}
			signature := testenv.Must(ecdsa.SignASN1(rand.Reader, peer, digest[:]))
			if err := s.ours.Verify(key.PublicKey(), message, signature); err != nil {
				t.Fatalf("Go's signature %x by %x: %v", signature, key.scalar, err)
			}
			if s.ours.Verify(key.PublicKey(), append(message, 0), signature) == nil {
				t.Fatal("the signature fits another message")
			}
		}
	})
}

// With e = rd the two halves of verification's sum are one point, and with
// e = -rd they cancel.
func TestVerifyAtDoublingAndInfinity(t *testing.T) {
	s := subject{ours: P256, standard: elliptic.P256()}
	n := s.order()
	digest := sha256.Sum256(nil)
	e := new(big.Int).SetBytes(digest[:])
	// The nonce is 2 and s is e, so that each half is G.
	r := new(big.Int).SetBytes(testenv.Must(s.keyOf(s.scalar(big.NewInt(2)))).PublicKey()[1:33])
	d := new(big.Int).ModInverse(r, n)
	d.Mul(d, e).Mod(d, n)
	signature := dersig.Encode(r.Bytes(), e.Bytes())
	if err := P256.Verify(testenv.Must(s.keyOf(s.scalar(d))).PublicKey(), nil, signature); err != nil {
		t.Errorf("at a doubling: %v", err)
	}
	if P256.Verify(testenv.Must(s.keyOf(s.scalar(d.Sub(n, d)))).PublicKey(), nil, signature) == nil {
		t.Error("accepted at infinity")
	}
}

// With a digest of zero and s = r, the nonce's point is the public key. One
// whose x is above n then shows that x is reduced before it is compared with r.
func TestVerifyReducesX(t *testing.T) {
	s := subject{ours: P256, standard: elliptic.P256()}
	params := s.standard.Params()
	r, x, y := new(big.Int), new(big.Int), new(big.Int)
	for y.Sign() == 0 {
		x.Add(params.N, r.Add(r, big.NewInt(1)))
		y.Mul(x, x).Sub(y, big.NewInt(3)).Mul(y, x).Add(y, params.B)
		y = rootOrZero(y.Mod(y, params.P), params.P)
	}
	if err := P256.group.verify(s.encode(x, y), digest{length: sha256.Size}, dersig.Encode(r.Bytes(), r.Bytes())); err != nil {
		t.Error(err)
	}
}

func TestBadPointsAndScalars(t *testing.T) {
	for _, s := range subjects {
		key := testenv.Must(s.ours.GenerateKey(testenv.Random(s.name)))
		params := s.standard.Params()
		good := key.PublicKey()
		signature := testenv.Must(key.Sign(nil, nil))
		for name, point := range map[string][]byte{
			"empty":         nil,
			"infinity":      {0},
			"zeros":         s.encode(new(big.Int), new(big.Int)),
			"short":         good[:len(good)-1],
			"long":          append(slices.Clone(good), 0),
			"wrong tag":     slices.Concat([]byte{6}, good[1:]),
			"off the curve": s.encode(params.Gx, new(big.Int).Add(params.Gy, big.NewInt(1))),
			// (0, sqrt(b)) is on each curve but P-224, which has no such root.
			"x = p": s.encode(params.P, rootOrZero(params.B, params.P)),
		} {
			_, _, encapsErr := s.ours.Encapsulate(nil, point)
			_, decapsErr := key.Decapsulate(point)
			if encapsErr == nil || decapsErr == nil || s.ours.Verify(point, nil, signature) == nil {
				t.Errorf("%s: the point %q is accepted", s.name, name)
			}
		}
		for _, k := range [][]byte{s.scalar(new(big.Int)), s.scalar(s.order())} {
			if _, err := s.keyOf(k); err == nil {
				t.Errorf("%s: the scalar %x is accepted", s.name, k)
			}
		}
	}
}

func rootOrZero(x, p *big.Int) *big.Int {
	root := new(big.Int)
	root.ModSqrt(x, p)
	return root
}

func TestBadSignatures(t *testing.T) {
	random := testenv.Random("signatures")
	key := testenv.Must(P256.GenerateKey(random))
	good := testenv.Must(key.Sign(random, nil))
	n := elliptic.P256().Params().N
	var pair []*big.Int
	testenv.Must(asn1.Unmarshal(good, &pair))
	r, s := pair[0], pair[1]
	zero := new(big.Int)
	bad := [][]byte{
		append(slices.Clone(good), 0),
		slices.Concat([]byte{good[0], 0x81}, good[1:]),
		slices.Concat([]byte{good[0], good[1] + 1, good[2], good[3] + 1, 0}, good[4:]),
	}
	for _, integers := range [][]*big.Int{
		{r, zero}, {zero, s}, {r, n}, {r}, {r, s, s},
		{new(big.Int).Add(r, n), s}, {r, new(big.Int).Add(s, n)}, {r, new(big.Int).Sub(s, n)},
	} {
		bad = append(bad, testenv.Must(asn1.Marshal(integers)))
	}
	for i := range good {
		altered := slices.Clone(good)
		altered[i] ^= 0x80
		bad = append(bad, good[:i], altered)
	}
	for _, signature := range bad {
		if P256.Verify(key.PublicKey(), nil, signature) == nil {
			t.Errorf("%x is accepted", signature)
		}
	}
}

func TestBrokenRandomness(t *testing.T) {
	if _, err := P256.GenerateKey(bytes.NewReader(make([]byte, 1<<16))); err == nil {
		t.Error("a key was made from zeros")
	}
	if _, err := testenv.Must(P256.GenerateKey(nil)).Sign(iotest.ErrReader(iotest.ErrTimeout), nil); err == nil {
		t.Error("a signature was made without randomness")
	}
}

func BenchmarkCurves(b *testing.B) {
	for _, s := range subjects {
		key := testenv.Must(s.ours.GenerateKey(nil))
		public := key.PublicKey()
		signature := testenv.Must(key.Sign(nil, nil))
		run := func(name string, op func()) {
			b.Run(s.name+"/"+name, func(b *testing.B) {
				for b.Loop() {
					op()
				}
			})
		}
		run("keygen", func() { testenv.Must(s.ours.GenerateKey(nil)) })
		run("decaps", func() { testenv.Must(key.Decapsulate(public)) })
		run("sign", func() { testenv.Must(key.Sign(nil, nil)) })
		run("verify", func() { testenv.Must(0, s.ours.Verify(public, nil, signature)) })
		if curve := map[*Params]ecdh.Curve{P256: ecdh.P256(), P384: ecdh.P384()}[s.ours]; curve != nil {
			peer := testenv.Must(curve.NewPrivateKey(key.scalar))
			run("keygen-go", func() { testenv.Must(curve.GenerateKey(rand.Reader)) })
			run("decaps-go", func() { testenv.Must(peer.ECDH(testenv.Must(curve.NewPublicKey(public)))) })
		}
	}
}

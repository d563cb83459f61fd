package hpkekey_test

import (
	"bytes"
	"crypto"
	"crypto/ecdh"
	"crypto/hpke"
	stdmlkem "crypto/mlkem"
	"crypto/rand"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/keyrace/keyrace/hpkekey"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/stack"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/tlshybrid"
	"github.com/keyrace/keyrace/xwing"
)

const message = "a message"

func seal(public hpke.PublicKey) []byte {
	return testenv.Must(hpke.Seal(public, hpke.HKDFSHA256(), hpke.AES128GCM(), nil, []byte(message)))
}

func open(private hpke.PrivateKey, sealed []byte) ([]byte, error) {
	return hpke.Open(private, hpke.HKDFSHA256(), hpke.AES128GCM(), nil, sealed)
}

// checkAgainst checks that ours does what gos, which is Go's key of the same secret, does.
func checkAgainst(t *testing.T, ours, gos hpke.PrivateKey) {
	t.Helper()
	if ours.KEM() != gos.KEM() || !bytes.Equal(ours.PublicKey().Bytes(), gos.PublicKey().Bytes()) {
		t.Fatalf("KEM %#x: the public keys differ", gos.KEM().ID())
	}
	sealed := seal(gos.PublicKey())
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			if got, err := open(ours, sealed); string(got) != message {
				t.Errorf("KEM %#x: opened %q, %v", gos.KEM().ID(), got, err)
			}
		})
	}
	group.Wait()
	for _, spoiled := range [][]byte{nil, sealed[:100], append([]byte{^sealed[0]}, sealed[1:]...)} {
		if _, err := open(ours, spoiled); err == nil {
			t.Errorf("KEM %#x: a false message of %d bytes is opened", gos.KEM().ID(), len(spoiled))
		}
	}
}

func TestKeysEqualGos(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		seed := testenv.Random("hpke").Bytes(mlkem.SeedSize)
		dk768 := testenv.Must(mlkem.NewDecapsulationKey768(seed))
		dk1024 := testenv.Must(mlkem.NewDecapsulationKey1024(seed))
		for _, c := range []struct {
			key      crypto.Decapsulator
			kem      hpke.KEM
			seed     []byte
			expanded bool
		}{
			{dk768, hpke.MLKEM768(), seed, false},
			{dk1024, hpke.MLKEM1024(), seed, false},
			{testenv.Must(mlkem.NewExpandedDecapsulationKey768(dk768.ExpandedBytes())), hpke.MLKEM768(), seed, true},
			{testenv.Must(mlkem.NewExpandedDecapsulationKey1024(dk1024.ExpandedBytes())), hpke.MLKEM1024(), seed, true},
			{testenv.Must(xwing.NewDecapsulationKey(seed[:32])), hpke.MLKEM768X25519(), seed[:32], false},
		} {
			ours := testenv.Must(hpkekey.New(c.key))
			checkAgainst(t, ours, testenv.Must(c.kem.NewPrivateKey(c.seed)))
			first, _ := ours.Bytes()
			clear(first) // The key must not share memory with this.
			encoded, err := ours.Bytes()
			if (err != nil) != c.expanded || !c.expanded && !bytes.Equal(encoded, c.seed) {
				t.Errorf("%T is encoded as %x, %v", c.key, encoded, err)
			}
		}
	})
}

func TestHybridsEqualGos(t *testing.T) {
	seed := testenv.Random("hybrids").Bytes(mlkem.SeedSize)
	type pair struct{ ours, gos crypto.Decapsulator }
	small := pair{testenv.Must(mlkem.NewDecapsulationKey768(seed)), testenv.Must(stdmlkem.NewDecapsulationKey768(seed))}
	large := pair{testenv.Must(mlkem.NewDecapsulationKey1024(seed)), testenv.Must(stdmlkem.NewDecapsulationKey1024(seed))}
	for curve, keys := range map[ecdh.Curve]pair{ecdh.X25519(): small, ecdh.P256(): small, ecdh.P384(): large} {
		curveKey := testenv.Must(curve.GenerateKey(rand.Reader))
		ours := testenv.Must(hpkekey.NewHybrid(keys.ours, curveKey))
		checkAgainst(t, ours, testenv.Must(hpke.NewHybridPrivateKey(keys.gos, curveKey)))
	}
	for _, curveKey := range []ecdh.KeyExchanger{
		nil, (*ecdh.PrivateKey)(nil), new(ecdh.PrivateKey), testenv.Must(ecdh.P384().GenerateKey(rand.Reader)),
	} {
		if _, err := hpkekey.NewHybrid(small.ours, curveKey); err == nil {
			t.Errorf("ML-KEM-768 is joined with %T", curveKey)
		}
	}
}

// Package xwing accepts such a point, but crypto/hpke's own keys do not.
func TestAPointOfLowOrderIsRefused(t *testing.T) {
	private := testenv.Must(hpkekey.New(testenv.Must(xwing.GenerateKey())))
	if _, err := hpke.NewRecipient(make([]byte, xwing.CiphertextSize), private, hpke.HKDFSHA256(), hpke.AES128GCM(), nil); err == nil {
		t.Error("the point u = 0 is accepted")
	}
}

func TestOtherKeysAreRefused(t *testing.T) {
	for _, key := range []crypto.Decapsulator{
		nil, (*mlkem.DecapsulationKey768)(nil), (*xwing.DecapsulationKey)(nil),
		new(mlkem.DecapsulationKey1024), new(mlkem.ExpandedDecapsulationKey768), new(xwing.DecapsulationKey),
		testenv.Must(mlkem.GenerateKey512()), testenv.Must(tlshybrid.GenerateKey(tlshybrid.X25519MLKEM768())),
	} {
		if private, err := hpkekey.New(key); err == nil || private != nil {
			t.Errorf("%T gives %v, %v", key, private, err)
		}
	}
}

func TestTheKeyIsCopied(t *testing.T) {
	dk := testenv.Must(mlkem.GenerateKey768())
	gos := testenv.Must(hpke.MLKEM768().NewPrivateKey(dk.Bytes()))
	ours := testenv.Must(hpkekey.New(dk))
	dk.Generate()
	checkAgainst(t, ours, gos)
}

// Package leak would take the public half for a secret, so this looks for the seeds alone.
func TestSeedsAreNotPrinted(t *testing.T) {
	seed := bytes.Repeat([]byte{77}, mlkem.SeedSize)
	lattice := testenv.Must(mlkem.NewDecapsulationKey768(seed))
	for name, private := range map[string]hpke.PrivateKey{
		"ML-KEM":   testenv.Must(hpkekey.New(lattice)),
		"X-Wing":   testenv.Must(hpkekey.New(testenv.Must(xwing.NewDecapsulationKey(seed[:32])))),
		"a hybrid": testenv.Must(hpkekey.NewHybrid(lattice, testenv.Must(ecdh.P256().NewPrivateKey(seed[:32])))),
	} {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%x", "%d"} {
			printed := fmt.Sprintf(verb, private)
			for _, form := range []string{"77 77 77 77", "0x4d, 0x4d, 0x4d", "4d4d4d4d", "MMMM"} {
				if strings.Contains(printed, form) {
					t.Errorf("%s prints the seed of %s", verb, name)
				}
			}
		}
	}
}

func TestOpeningNeedsLittleStack(t *testing.T) {
	for _, key := range []crypto.Decapsulator{testenv.Must(mlkem.GenerateKey1024()), testenv.Must(xwing.GenerateKey())} {
		private := testenv.Must(hpkekey.New(key))
		sealed := seal(private.PublicKey())
		stack.Check(t, fmt.Sprintf("adapting %T", key), func() { testenv.Must(hpkekey.New(key)) })
		stack.Check(t, fmt.Sprintf("opening with %T", key), func() { testenv.Must(open(private, sealed)) })
	}
}

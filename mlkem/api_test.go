package mlkem_test

import (
	"bytes"
	"crypto/sha3"
	"slices"
	"sync"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/leak"
	"github.com/keyrace/keyrace/mlkem"
)

// checkAgreement fails unless dk recovers what ek encapsulates.
func checkAgreement(t *testing.T, dk privateKey, ek interface{ Encapsulate() ([]byte, []byte) }) {
	t.Helper()
	sent, ciphertext := ek.Encapsulate()
	var inPlace [mlkem.SharedKeySize]byte
	received, err := dk.Decapsulate(ciphertext)
	if err != nil || dk.DecapsulateTo(&inPlace, ciphertext) != nil || !bytes.Equal(sent, received) || !bytes.Equal(sent, inPlace[:]) {
		t.Errorf("sent %x, received %x and %x, error %v", sent, received, inPlace, err)
	}
}

func TestKeysSurviveEncoding(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		dk := testenv.Must(s.generate())
		public, expanded := dk.Encapsulator().Bytes(), dk.ExpandedBytes()
		ek, xk := testenv.Must(s.parsePublic(public)), testenv.Must(s.fromBytes(expanded))
		leak.CheckFlat(t, dk)
		leak.CheckFlat(t, xk)
		checkAgreement(t, dk, ek)
		checkAgreement(t, xk, dk.Encapsulator())
		checkAgreement(t, testenv.Must(s.fromSeed(dk.Bytes())), xk.Encapsulator())

		hash := sha3.Sum256(public)
		if len(public) != s.publicSize || len(expanded) != s.expandedSize ||
			!bytes.HasSuffix(expanded, slices.Concat(public, hash[:], dk.Bytes()[32:])) {
			t.Error("the expanded key is not ŝ‖ek‖H(ek)‖z")
		}
		if !bytes.Equal(xk.Bytes(), expanded) || !bytes.Equal(ek.AppendBytes([]byte("ek")), append([]byte("ek"), public...)) {
			t.Error("a parsed key has another encoding")
		}

		junk := make([]byte, s.ciphertextSize)
		if !bytes.Equal(testenv.Must(dk.Decapsulate(junk)), testenv.Must(xk.Decapsulate(junk))) {
			t.Error("the two forms reject differently")
		}
	})
}

func TestRandomnessIsFreshAndKeysShareNoMemory(t *testing.T) {
	for _, s := range sets {
		dk := testenv.Must(s.generate())
		seed, ek := dk.Bytes(), dk.Encapsulator()
		first, _ := ek.Encapsulate()
		second, _ := ek.Encapsulate()
		dk.Generate()
		if bytes.Equal(first, second) || bytes.Equal(seed[:32], dk.Bytes()[:32]) || bytes.Equal(seed[32:], dk.Bytes()[32:]) {
			t.Errorf("%s: randomness repeats", s.name)
		}
		checkAgreement(t, dk, dk.Encapsulator())
		checkAgreement(t, testenv.Must(s.fromSeed(seed)), ek)
	}
}

func TestWrongSizesAreErrors(t *testing.T) {
	for _, s := range sets {
		dk := testenv.Must(s.generate())
		_, ciphertext := dk.Encapsulator().Encapsulate()
		for name, c := range map[string]struct {
			valid []byte
			use   func([]byte) error
		}{
			"seed":       {dk.Bytes(), func(b []byte) error { _, err := s.fromSeed(b); return err }},
			"expanded":   {dk.ExpandedBytes(), func(b []byte) error { _, err := s.fromBytes(b); return err }},
			"public":     {dk.Encapsulator().Bytes(), func(b []byte) error { _, err := s.parsePublic(b); return err }},
			"ciphertext": {ciphertext, func(b []byte) error { _, err := dk.Decapsulate(b); return err }},
			"randomness": {make([]byte, 32), func(b []byte) error { _, _, err := s.encapsulate(dk.Encapsulator(), b); return err }},
		} {
			if err := c.use(c.valid); err != nil {
				t.Errorf("%s %s: %v", s.name, name, err)
			}
			for _, b := range [][]byte{nil, c.valid[:len(c.valid)-1], append(c.valid, 0)} {
				if c.use(b) == nil {
					t.Errorf("%s: a %s of %d bytes was accepted", s.name, name, len(b))
				}
			}
		}
	}
}

// withCoefficient returns a copy of a key with 12-bit value number i set to x.
func withCoefficient(key []byte, i, x int) []byte {
	key = bytes.Clone(key)
	at, shift := i*12/8, i*12%8
	pair := (int(key[at])|int(key[at+1])<<8)&^(0xfff<<shift) | x<<shift
	key[at], key[at+1] = byte(pair), byte(pair>>8)
	return key
}

func TestInvalidKeysAreRefused(t *testing.T) {
	const q = 3329
	eachSet(t, func(t *testing.T, s set) {
		dk := testenv.Must(s.generate())
		public, expanded := dk.Encapsulator().Bytes(), dk.ExpandedBytes()
		count := (s.publicSize - 32) * 8 / 12
		for i := range count {
			if testing.Short() && i%127 != 0 {
				continue
			}
			_, publicErr := s.parsePublic(withCoefficient(public, i, q+i%2*(4095-q)))
			_, secretErr := s.fromBytes(withCoefficient(expanded, i, q))
			if publicErr == nil || secretErr == nil {
				t.Fatalf("coefficient %d out of range: errors %v and %v", i, publicErr, secretErr)
			}
		}
		if _, err := s.parsePublic(withCoefficient(public, count-1, q-1)); err != nil {
			t.Error(err)
		}
		for name, fromEnd := range map[string]int{"H(ek)": 33, "ρ": 65} {
			if _, err := s.fromBytes(flip(8 * (len(expanded) - fromEnd))(expanded)); err == nil {
				t.Errorf("a changed %s was accepted", name)
			}
		}
	})
}

func TestUnsetKeysAreRefused(t *testing.T) {
	for _, s := range sets {
		check := func(dk seededKey, xk privateKey, ek publicKey) {
			t.Helper()
			for _, key := range []privateKey{dk, xk} {
				if shared, err := key.Decapsulate(make([]byte, s.ciphertextSize)); shared != nil || err == nil {
					t.Errorf("%T decapsulates", key)
				}
				if key.Bytes() != nil || key.Encapsulator().Bytes() != nil {
					t.Errorf("%T has an encoding", key)
				}
			}
			if dk.ExpandedBytes() != nil || ek.Bytes() != nil || ek.AppendBytes(nil) != nil {
				t.Errorf("%s: an unset key has an encoding", s.name)
			}
			if _, _, err := s.encapsulate(ek, make([]byte, 32)); err == nil {
				t.Errorf("%T encapsulates in mlkemtest", ek)
			}
			defer func() { _ = recover() }()
			ek.Encapsulate()
			t.Errorf("%T encapsulates", ek)
		}
		check(s.zero())

		// A failed SetBytes must not leave the old key, or half of a new one.
		dk := testenv.Must(s.generate())
		public, expanded := dk.Encapsulator().Bytes(), dk.ExpandedBytes()
		xk, ek := testenv.Must(s.fromBytes(expanded)), testenv.Must(s.parsePublic(public))
		if dk.SetBytes(nil) == nil || xk.SetBytes(flip(8*(len(expanded)-33))(expanded)) == nil ||
			ek.SetBytes(withCoefficient(public, 300, 4095)) == nil {
			t.Error("SetBytes accepted an invalid key")
		}
		check(dk, xk, ek)
	}
}

func TestKeysAreSafeToShare(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		dk := testenv.Must(mlkem.GenerateKey768())
		ek := dk.EncapsulationKey()
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				for range 3 {
					checkAgreement(t, dk, ek)
				}
			})
		}
		group.Wait()
	})
}

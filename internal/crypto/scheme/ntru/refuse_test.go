package ntru

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// alter returns valid with one random change: a bit flipped (often near an end,
// where the headers and spare bits are), a stretch overwritten, or a new length.
func alter(random *testenv.Stream, valid []byte) []byte {
	altered := bytes.Clone(valid)
	switch at := random.IntN(len(valid)); random.IntN(6) {
	case 0:
		return altered[:at]
	case 1:
		return append(altered, random.Bytes(1+at%4)...)
	case 2:
		copy(altered[at:], random.Bytes(1+random.IntN(len(valid))))
	case 3:
		altered[at%9] ^= 1 << random.IntN(8)
	case 4:
		altered[len(valid)-1] ^= 1 << random.IntN(8)
	default:
		altered[at] ^= 1 << random.IntN(8)
	}
	if bytes.Equal(altered, valid) {
		return alter(random, valid)
	}
	return altered
}

func TestAlteredInputs(t *testing.T) {
	trials := 300
	if testing.Short() {
		trials = 10
	}
	for _, p := range someSets() {
		random := testenv.Random(p.Name)
		key := testenv.Must(p.GenerateKey(random))
		public := key.PublicKey()
		private := key.Bytes()
		ciphertext := testenv.Must(key.Public().Encrypt(random, []byte("message")))
		for range trials {
			if _, err := key.Decrypt(alter(random, ciphertext)); err == nil {
				t.Fatalf("%s: an altered ciphertext passed", p.Name)
			}
			if _, err := p.ParsePrivateKey(alter(random, private), public); err == nil {
				t.Fatalf("%s: an altered private key passed", p.Name)
			}
			altered := alter(random, public)
			if _, err := p.ParsePrivateKey(private, altered); err == nil {
				t.Fatalf("%s: an altered public key passed as the private key's", p.Name)
			}
			// Alone, any polynomial is a public key, but each has one encoding.
			if parsed, err := p.ParsePublicKey(altered); err == nil {
				var h poly
				var encoded packed
				copy(h[:p.n], parsed.h[:])
				p.ring().pack(&encoded, &h)
				if !bytes.Equal(altered, slices.Concat(public[:headerSize], encoded[:p.CiphertextSize()])) {
					t.Fatalf("%s: a public key passed that is not canonical", p.Name)
				}
			}
		}
	}
}

func TestSpareBits(t *testing.T) {
	for _, p := range someSets() {
		key := testenv.Must(p.GenerateKey(nil))
		for bit := p.n * qBits % 8; bit < 8; bit++ {
			ciphertext := testenv.Must(key.Public().Encrypt(nil, nil))
			ciphertext[len(ciphertext)-1] |= 1 << bit
			if _, err := key.Decrypt(ciphertext); !errors.Is(err, ErrDecryption) {
				t.Errorf("%s: spare bit %d gave %v", p.Name, bit, err)
			}
		}
	}
}

func TestBadPositions(t *testing.T) {
	for _, p := range someSets() {
		key := testenv.Must(p.GenerateKey(nil))
		last := p.part(&key.t, len(p.weights)-1)
		for _, position := range []uint16{last[0], uint16(p.n)} {
			last[len(last)-1] = position
			if err := p.parseSecret(new(secret), key.Bytes()); err == nil {
				t.Errorf("%s: position %d passed", p.Name, position)
			}
		}
	}
}

// Each of these ciphertexts is made as Encrypt would, but for one fault, so each
// is refused by one check alone.
func TestFaultyPadding(t *testing.T) {
	for _, p := range someSets() {
		random := testenv.Random(p.Name)
		key := testenv.Must(p.GenerateKey(random))
		setTrit := func(u *trits, i int, value byte) { u[i/4] = u[i/4]&^(3<<(i%4*2)) | value<<(i%4*2) }
		for name, spoil := range map[string]func(m *padded, u *trits){
			"none": func(*padded, *trits) {},
			"length": func(m *padded, u *trits) {
				m[p.saltSize] = byte(p.MaxMessageSize() + 1)
				u.encode(m, p.n)
			},
			"padding":   func(_ *padded, u *trits) { setTrit(u, p.n-2, 1) },
			"last trit": func(_ *padded, u *trits) { setTrit(u, p.n-1, 1) },
			// The pair of value 8 stands for the salt's bits 3 to 5, which are zero.
			"pair": func(_ *padded, u *trits) {
				setTrit(u, 2, 2)
				setTrit(u, 3, 2)
			},
		} {
			var encoded packed
			for done := false; !done; {
				var m padded
				var u trits
				copy(m[2:], random.Bytes(p.saltSize-2))
				m[0] = 1 << 6 // where a fourth bit of that pair would go
				u.encode(&m, p.n)
				spoil(&m, &u)
				done = key.public.encryptTrits(&encoded, &u, nil, m[:p.saltSize])
			}
			if _, err := key.Decrypt(encoded[:p.CiphertextSize()]); errors.Is(err, ErrDecryption) == (name == "none") {
				t.Errorf("%s, fault %s: %v", p.Name, name, err)
			}
		}
	}
}

func TestUnevenTrits(t *testing.T) {
	p := Set("ees449ep1")
	random := testenv.Random("uneven")
	key := testenv.Must(p.GenerateKey(random))
	var encoded packed
	for even := true; even; {
		var m padded
		var u trits
		copy(m[:], random.Bytes(p.saltSize))
		u.encode(&m, p.n)
		even = key.public.encryptTrits(&encoded, &u, nil, m[:p.saltSize])
	}
	if _, err := key.Decrypt(encoded[:p.CiphertextSize()]); !errors.Is(err, ErrDecryption) {
		t.Errorf("got %v", err)
	}
}

func TestLongMessage(t *testing.T) {
	for _, p := range someSets() {
		if _, err := testenv.Must(p.GenerateKey(nil)).Public().Encrypt(nil, make([]byte, p.MaxMessageSize()+1)); err == nil {
			t.Errorf("%s: a long message passed", p.Name)
		}
	}
}

func TestBadRandomness(t *testing.T) {
	p := Set("ees401ep2")
	if _, err := p.GenerateKey(bytes.NewReader(make([]byte, 1<<14))); !errors.Is(err, errNotRandom) {
		t.Errorf("zeros gave %v", err)
	}
	if _, err := p.GenerateKey(bytes.NewReader(nil)); !errors.Is(err, io.EOF) {
		t.Errorf("no bytes gave %v", err)
	}
	if _, err := testenv.Must(p.GenerateKey(nil)).Public().Encrypt(bytes.NewReader(nil), nil); !errors.Is(err, io.EOF) {
		t.Errorf("no salt gave %v", err)
	}
}

package ntru

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/testenv"
)

// someSets returns every set, or with -short a small one of each form and hash.
func someSets() []*Params {
	if testing.Short() {
		return []*Params{Set("ees401ep1"), Set("ees443ep1")}
	}
	return Sets
}

// libntruDigests has, from libntru, the start of SHA-256(public ‖ private ‖
// ciphertext) for the message "abc" and the seeds of 32 zeros and 32 ones.
var libntruDigests = map[string]string{
	"ees401ep1": "cf495996f721d0d9", "ees449ep1": "fdb7cf554747b6df", "ees677ep1": "cba95df21a1ac7cf",
	"ees1087ep2": "72387dece99eb465", "ees541ep1": "76b58ba7730846de", "ees613ep1": "108dfb348f231316",
	"ees887ep1": "09f93c2389c2caf4", "ees1171ep1": "93a48f1c9ad86658", "ees659ep1": "7dc8a296a1d6e66c",
	"ees761ep1": "874e90c00a796899", "ees1087ep1": "4a5f5d2356496054", "ees1499ep1": "26b29df12617e102",
	"ees401ep2": "95e276a0fa4de33a", "ees439ep1": "25918ea60a0ad1e0", "ees443ep1": "05f4161075d6593b",
	"ees593ep1": "737348cdedc8bb17", "ees587ep1": "8aaade6c5e0ff816", "ees743ep1": "3a345bd8b102b82c",
}

func checkDigest(t *testing.T, p *Params, encryptSeed []byte, want string) {
	t.Helper()
	key := testenv.Must(p.GenerateKey(entropy.Seeded(make([]byte, 32))))
	ciphertext := testenv.Must(key.Public().Encrypt(entropy.Seeded(encryptSeed), []byte("abc")))
	digest := sha256.Sum256(slices.Concat(key.PublicKey(), key.Bytes(), ciphertext))
	if got := hex.EncodeToString(digest[:8]); got != want {
		t.Errorf("%s: the digest is %s, want %s", p.Name, got, want)
	}
	if message, err := key.Decrypt(ciphertext); string(message) != "abc" {
		t.Errorf("%s: decrypted %q, %v", p.Name, message, err)
	}
}

func TestLibntruDigests(t *testing.T) {
	if len(Sets) != len(libntruDigests) {
		t.Errorf("%d sets, want %d", len(Sets), len(libntruDigests))
	}
	testenv.EachLevel(t, func(t *testing.T) {
		for _, p := range someSets() {
			checkDigest(t, p, bytes.Repeat([]byte{1}, 32), libntruDigests[p.Name])
		}
		// This seed's blinding needs more than the pool holds.
		checkDigest(t, Set("ees449ep1"), append(make([]byte, 30), 0x2f, 0x63), "007cb2714bba3896")
	})
}

// accumulate returns a digest of keys and ciphertexts, of every length of
// message, all of which must decrypt.
func accumulate(t *testing.T, p *Params) []byte {
	t.Helper()
	random := entropy.Seeded([]byte(p.Name))
	digest := sha256.New()
	var key *PrivateKey
	for length := range p.MaxMessageSize() + 1 {
		if length%64 == 0 {
			fresh := testenv.Must(p.GenerateKey(random))
			key = testenv.Must(p.ParsePrivateKey(fresh.Bytes(), fresh.PublicKey()))
			digest.Write(slices.Concat(key.PublicKey(), key.Bytes()))
		}
		message := make([]byte, length)
		testenv.Must(io.ReadFull(random, message))
		ciphertext := testenv.Must(key.Public().Encrypt(random, message))
		digest.Write(ciphertext)
		if got, err := key.Decrypt(ciphertext); err != nil || !bytes.Equal(got, message) {
			t.Fatalf("%s: %x came back as %x, %v", p.Name, message, got, err)
		}
	}
	return digest.Sum(nil)
}

func TestAccumulated(t *testing.T) {
	if testing.Short() {
		t.Skip("a long run")
	}
	testenv.EachLevel(t, func(t *testing.T) {
		plain, aes := sha256.New(), sha256.New()
		for _, p := range Sets {
			plain.Write(accumulate(t, p))
			aes.Write(accumulate(t, p.WithAES()))
		}
		const want = "f7dd85aeb6a866bdd17844dca1895c72 83cba3e05fae4f032e4b2aa57194c22c"
		if got := fmt.Sprintf("%.16x %.16x", plain.Sum(nil), aes.Sum(nil)); got != want {
			t.Errorf("the digests are %s, want %s", got, want)
		}
	})
}

func TestExchange(t *testing.T) {
	for _, p := range someSets() {
		key := testenv.Must(p.GenerateKey(nil))
		shared, ciphertext, err := p.Encapsulate(nil, key.PublicKey())
		if err != nil {
			t.Fatal(err)
		}
		if got, err := key.Decapsulate(ciphertext); len(got) != SharedSize || !bytes.Equal(got, shared) {
			t.Errorf("%s: %x came back as %x, %v", p.Name, shared, got, err)
		}
		if _, err := key.Decapsulate(testenv.Must(key.Public().Encrypt(nil, shared[1:]))); err == nil {
			t.Errorf("%s: a short secret passed", p.Name)
		}
	}
}

func BenchmarkNTRU(b *testing.B) {
	testenv.EachLevel(b, func(b *testing.B) {
		large := Set("ees1171ep1")
		for _, row := range []struct {
			name string
			p    *Params
		}{
			{"ees743ep1", Set("ees743ep1")}, {"ees1171ep1", large},
			{"aes", large.WithAES()}, {"128-bit", large.WithWidth(Width128)},
		} {
			key := testenv.Must(row.p.GenerateKey(nil))
			message := make([]byte, row.p.MaxMessageSize())
			var ciphertexts [64][]byte
			for i := range ciphertexts {
				ciphertexts[i] = testenv.Must(key.Public().Encrypt(nil, message))
			}
			b.Run(row.name+"/keygen", func(b *testing.B) {
				for b.Loop() {
					testenv.Must(row.p.GenerateKey(nil)).PublicKey()
				}
			})
			b.Run(row.name+"/encrypt", func(b *testing.B) {
				for b.Loop() {
					testenv.Must(key.Public().Encrypt(nil, message))
				}
			})
			b.Run(row.name+"/decrypt", func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					testenv.Must(key.Decrypt(ciphertexts[i%len(ciphertexts)]))
				}
			})
		}
	})
}

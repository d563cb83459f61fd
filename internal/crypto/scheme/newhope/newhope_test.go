package newhope

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"testing"

	ring "github.com/keyrace/keyrace/internal/crypto/arith/ring12289"
	"github.com/keyrace/keyrace/internal/crypto/scheme/rlwetest"
	"github.com/keyrace/keyrace/internal/testenv"
)

func facts(shortDigest, longDigest string) rlwetest.Facts {
	return rlwetest.Facts{
		Public: 1824, Ciphertext: 2048, Shared: 32, KeygenReads: 64, EncapsReads: 32,
		ShortDigest: shortDigest, LongDigest: longDigest,
	}
}

func TestNewHope(t *testing.T) {
	rlwetest.Run(t, NewHope, facts("ba98b0d1c560092a83d2c6f8fdcfb08f", "c31157f29d7c761bcf0ffb470d063e00"))
}

func TestAES(t *testing.T) {
	rlwetest.Run(t, AES, facts("8ec87eee2fe6c91b6527e3b59a9b01a0", "2fa9875b99d780a19d6d07ca5130b3e8"))
}

// The digests come from an independent model of each step.
func TestStepsMakeTheirPolynomials(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		for name, step := range map[string]struct {
			*Params
			digest string
		}{
			"baseline":         {StepBaseline, "75094678a02003df"},
			"fewer rejections": {StepFewerRejections, "e1f4c99d42ac68eb"},
			"AVX2 sampling":    {StepAVX2Sampling, "16fa77e2a0887ee4"},
			"AVX-512 sampling": {StepAVX512Sampling, "16fa77e2a0887ee4"},
			"SHA-256":          {StepSHA256, "d0a9e30c52ec1805"},
			"AES":              {StepAES, "c983af75dbf01c83"},
		} {
			if got := uniformDigest(step.Params, [seedSize]byte{}); got != step.digest {
				t.Errorf("%s: the digest is %s, want %s", name, got, step.digest)
			}
		}
	})
}

// The first seed needs more than 140 blocks word by word, and the second a 71st group.
func TestAESPastItsBuffer(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		for text, want := range map[string]string{
			"d45e7d1217e632a723340c2345ac0da2bc6e17db3bac0b4c46bcae433b689545": "e9c9ce949cf2dad0",
			"6488413f0062738fa0843685b8996e97ef1c17379c631c1e469ebbc17112f2a1": "3a2a74c8e93f38c4",
		} {
			seed, _ := hex.DecodeString(text)
			if got := uniformDigest(AES, [seedSize]byte(seed)); got != want {
				t.Errorf("the digest is %s, want %s", got, want)
			}
		}
	})
}

func uniformDigest(p *Params, seed [seedSize]byte) string {
	var a ring.Poly
	var packed [ring.PackedSize]byte
	p.uniform(&a, &seed)
	ring.Pack(&packed, &a)
	digest := sha256.Sum256(packed[:])
	return hex.EncodeToString(digest[:8])
}

// Low14 drops so many words that the first batch of hashes never suffices.
func TestSHA256GoesOnCounting(t *testing.T) {
	var seed [seedSize]byte
	var stream []byte
	for counter := range byte(128) {
		hash := sha256.Sum256(append(seed[:], counter, 0, 0, 0))
		stream = append(stream, hash[:]...)
	}
	var got, want ring.Poly
	sampler := ring.Sampler{Low14: true, Lanes: true}
	sampler.Sample(&want, 0, stream)
	uniformSHA256(sampler, &got, &seed)
	if got != want {
		t.Error("the polynomial is not that of the whole stream")
	}
}

func TestEntriesAreTakenModQ(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("mod q")
		key, err := NewHope.GenerateKey(random)
		if err != nil {
			t.Fatal(err)
		}
		results := func(message []byte) []byte {
			shared, ciphertext, _ := NewHope.Encapsulate(testenv.Random("coins"), message[:PublicKeySize])
			decapsulated, _ := key.Decapsulate(message)
			return bytes.Join([][]byte{shared, ciphertext, decapsulated}, nil)
		}
		message := random.Bytes(CiphertextSize)
		want := results(message)
		var p ring.Poly
		ring.Unpack(&p, (*[ring.PackedSize]byte)(message))
		for i := range p {
			p[i] %= ring.Q
		}
		ring.Pack((*[ring.PackedSize]byte)(message), &p)
		if got := results(message); len(got) == 0 || !bytes.Equal(got, want) {
			t.Error("reducing the entries changed the results")
		}
	})
}

func BenchmarkNewHope(b *testing.B)  { rlwetest.Benchmark(b, NewHope) }
func BenchmarkAES(b *testing.B)      { rlwetest.Benchmark(b, AES) }
func BenchmarkBaseline(b *testing.B) { rlwetest.Benchmark(b, StepBaseline) }

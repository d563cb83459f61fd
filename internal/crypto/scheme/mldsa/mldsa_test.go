package mldsa

import (
	"bytes"
	"crypto/sha256"
	"crypto/sha3"
	"encoding/hex"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

var sets = []*Params{MLDSA44, MLDSA65, MLDSA87}

func TestAccumulated(t *testing.T) {
	rounds := scaled(200, 1)
	want := map[int]string{
		1:   "9d9876e25cd9979ea1af207ee55e85d6bdf785bbc0f1ab3db5c067558d5aa3dd",
		200: "67803c76837e6b29d2a153b3052bce6a4dd64c7621e38ccbbd814803fa206845",
	}[rounds]
	testenv.EachLevel(t, func(t *testing.T) {
		random, digest := testenv.Random("mldsa"), sha256.New()
		for round := range rounds {
			for _, p := range sets {
				sk := testenv.Must(p.Derive(random.Bytes(SeedSize)))
				m := Text(random.Bytes(round), string(random.Bytes(round%7*42)))
				signature := testenv.Must(testenv.Must(p.ParseExpanded(sk.Expanded())).Sign(m, (*[RandomSize]byte)(random.Bytes(RandomSize))))
				pk := testenv.Must(p.ParsePublicKey(sk.PublicKey().Bytes()))
				for use := range 3 {
					if err := pk.Verify(m, signature); err != nil {
						t.Fatalf("%v, round %d, use %d: %v", p, round, use, err)
					}
				}
				digest.Write(slices.Concat(pk.Bytes(), sk.Expanded(), signature))
			}
		}
		if got := hex.EncodeToString(digest.Sum(nil)); got != want {
			t.Errorf("the digest is %s, want %s", got, want)
		}
	})
}

// TestVerifyBoundsTheResponse uses a signer that takes β for 0. Some of its
// signatures have no fault but the length of z.
func TestVerifyBoundsTheResponse(t *testing.T) {
	for _, p := range sets {
		lax := *p
		lax.eta = 0
		sk := testenv.Must(p.Derive(make([]byte, SeedSize)))
		strict := testenv.Must(p.ParsePublicKey(sk.PublicKey().Bytes()))
		sk.keepSigner(new(sponges))
		sk.public.params = &lax
		refused := 0
		for i := 0; i < 200 && refused < scaled(10, 1); i++ {
			m := Text([]byte{byte(i)}, "")
			signature := testenv.Must(sk.Sign(m, new([RandomSize]byte)))
			if sk.public.Verify(m, signature) != nil {
				continue
			}
			short := true
			for j := range p.l {
				var z ringElement
				unpackGeneric(&z, signature[p.commitmentSize:], j, p.zCoding())
				short = short && max(slices.Max(z[:]), -slices.Min(z[:])) < p.gamma1-p.beta()
			}
			if err := strict.Verify(m, signature); (err == nil) != short {
				t.Fatalf("%v: z is short: %t, but Verify gives %v", p, short, err)
			} else if !short {
				refused++
			}
		}
		if refused == 0 {
			t.Errorf("%v: no response was too long", p)
		}
	}
}

// TestSignBoundsCT0 reaches a check that too few real attempts fail for a test to meet one.
func TestSignBoundsCT0(t *testing.T) {
	p := MLDSA44
	t0 := make([]nttElement, p.k)
	for ct0, want := range map[int32]bool{p.rounding.gamma2 - 1: true, p.rounding.gamma2: false, -p.rounding.gamma2: false} {
		var a attempt
		ntt(&a.c[0], &ringElement{1})
		ntt(&t0[p.k-1], &ringElement{ct0})
		if a.makeHint(p, t0) != want {
			t.Errorf("c·t₀ = %d: want %t", ct0, want)
		}
	}
}

// TestHashBesideJobs splits H's input at many places, while the lanes are in use.
func TestHashBesideJobs(t *testing.T) {
	random, p := testenv.Random("hash"), MLDSA44
	want := testenv.Must(p.Derive(random.Bytes(SeedSize))).public
	want.expand(new(sponges))
	for size := 0; size < 6000; size += scaled(17, 680) {
		s := sampler{sponges: new(sponges), params: p}
		s.queueMatrix(make([]nttElement, p.k*p.l), want.encoded)
		s.awaitJobs(size % 8)
		input, cut := random.Bytes(size), random.IntN(size+1)
		var got [64]byte
		s.write(input[:cut])
		s.awaitJobs(size % 13)
		s.sum(got[:], input[cut:])
		s.awaitJobs(len(s.matrix))
		if !bytes.Equal(got[:], sha3.SumSHAKE256(input, len(got))) || !slices.Equal(s.matrix, want.expansion.Load().a) {
			t.Fatalf("wrong for %d bytes, cut at %d", size, cut)
		}
	}
}

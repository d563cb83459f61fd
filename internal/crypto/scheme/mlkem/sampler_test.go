package mlkem

import (
	"crypto/sha3"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
	"github.com/keyrace/keyrace/internal/testenv"
)

// sampleNTT is FIPS 203, Algorithm 7, after the first skip blocks of the stream.
// It also returns how many blocks it began.
func sampleNTT(rho []byte, j, i, skip int) (entry Encoded, blocks int) {
	stream := sha3.SumSHAKE128(append(rho[:32:32], byte(j), byte(i)), (skip+5)*keccak.Rate128)
	var f []int16
	at := skip * keccak.Rate128 * 8 / 12
	for ; len(f) < n; at++ {
		if x := bitsAt(stream, at, 12); x < q {
			f = append(f, int16(x))
		}
	}
	pack(entry[:], (*poly)(f), 12)
	return entry, (at-1)*12/8/keccak.Rate128 + 1
}

// No seed is known whose entry needs a fifth block: the odds are below 2⁻¹⁰⁰. So
// the test throws away what an entry's first blocks gave, as if every value in
// them had been too large. Its lane must then run ahead, in every place of the
// plan, and leave the others as they are.
func TestEntriesThatNeedMoreBlocks(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("late")
		p := MLKEM768
		for late := range p.k * p.k {
			for skip := 1; skip <= 2; skip++ {
				if testing.Short() && (late+skip)%4 != 0 {
					continue
				}
				message := random.Bytes(p.PublicKeySize())
				s := sampler{workspace: poisoned(random), plan: p.plans.parse, matrix: make([]Encoded, p.k*p.k)}
				s.write(message)
				s.pad(keccak.SHA3_256)
				s.matrixSeed = [32]byte(message)
				for _, now := range p.plans.parse {
					s.step()
					if i := late - now.entries.number; 0 <= i && i < now.entries.count && now.entries.block == skip-1 {
						s.counts[i] = 0
					}
				}

				for number, got := range s.matrix {
					skipped := 0
					if number == late {
						skipped = skip
					}
					if want, blocks := sampleNTT(message, number%p.k, number/p.k, skipped); got != want || blocks < 3+skipped {
						t.Fatalf("entry %d is wrong when entry %d loses %d blocks", number, late, skip)
					}
				}
				if s.digest() != sha3.Sum256(message) {
					t.Fatalf("the hash is wrong when entry %d loses %d blocks", late, skip)
				}
			}
		}
	})
}

// fourthBlockSeeds holds, by k, first bytes of otherwise zero seeds whose matrix
// needs a fourth block.
// The last also has an entry whose first block gives less than a piece, as one in 10⁹ does.
var fourthBlockSeeds = map[int][][SeedSize]byte{2: {{72}, {74}}, 3: {{16}, {29}}, 4: {{0}, {6}, {0xf7, 0xa2, 0xe5, 0x06}}}

// Key generation must wait for the late entry before it uses the row.
func TestKeysWithAFourthBlock(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, p := range []*Params{MLKEM512, MLKEM768, MLKEM1024} {
			for number, seed := range fourthBlockSeeds[p.k] {
				dk := newPrivateKey(p)
				dk.Derive(&seed)
				most := 0
				for at, got := range dk.A {
					want, blocks := sampleNTT(dk.Fields.rho[:], at%p.k, at/p.k, 0)
					most = max(most, blocks)
					if got != want {
						t.Errorf("k = %d, seed %d: entry %d is wrong", p.k, number, at)
					}
				}
				var sent, received [SharedKeySize]byte
				ciphertext := make([]byte, p.CiphertextSize())
				if dk.Encapsulate(&sent, ciphertext, new([32]byte)) != nil || dk.Decapsulate(&received, ciphertext) != nil ||
					sent != received || dk.Fields.hash != sha3.Sum256(dk.Append(nil)) || most != 4 {
					t.Errorf("k = %d, seed %d: wrong key after %d blocks", p.k, number, most)
				}
			}
		}
	})
}

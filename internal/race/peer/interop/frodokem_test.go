package interop

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/scheme/frodokem"
	"github.com/keyrace/keyrace/internal/race/vectors"
	"github.com/keyrace/keyrace/internal/testenv"
)

// TestFrodoKEMPublishedDigests makes the first case of NIST's known answers for each set.
func TestFrodoKEMPublishedDigests(t *testing.T) {
	sums := string(testenv.Must(os.ReadFile(testenv.Shared(t, "vectors/rsp/SHA256SUMS"))))
	sets := []*frodokem.Params{frodokem.AES640, frodokem.SHAKE640, frodokem.AES976, frodokem.SHAKE976, frodokem.AES1344, frodokem.SHAKE1344}
	if testing.Short() {
		sets = sets[:1]
	}
	var counting, seed [vectors.SeedBytes]byte
	for i := range counting {
		counting[i] = byte(i)
	}
	testenv.Must(vectors.NewGenerator(counting).Read(seed[:]))
	testenv.EachLevel(t, func(t *testing.T) {
		for _, p := range sets {
			random := vectors.NewGenerator(seed)
			k := testenv.Must(p.GenerateKey(random))
			shared, ciphertext, err := p.Encapsulate(random, k.PublicKey())
			if err != nil || !bytes.Equal(testenv.Must(k.Decapsulate(ciphertext)), shared) {
				t.Errorf("%s: the keys differ; error %v", p.Name, err)
			}
			file := fmt.Appendf(nil, "count = 0\nseed = %X\npk = %X\nsk = %X\nct = %X\nss = %X\n", seed, k.PublicKey(), k.Bytes(), ciphertext, shared)
			if line := fmt.Sprintf("%x  %s.rsp", sha256.Sum256(file), strings.ToLower(p.Name)); !strings.Contains(sums, line) {
				t.Errorf("no published digest is %s", line)
			}
		}
	})
}

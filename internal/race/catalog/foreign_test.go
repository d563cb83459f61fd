package catalog

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/keyrace/keyrace/internal/race/vectors"
)

// The digest is the one that PQClean publishes for ML-KEM-768.
func TestMLKEMReadsNISTsGeneratorAsSubmissionsDo(t *testing.T) {
	var seed [vectors.SeedBytes]byte
	for i := range seed {
		seed[i] = byte(i)
	}
	_, _ = vectors.NewGenerator(seed).Read(seed[:])
	random := vectors.NewGenerator(seed)
	key, _ := mlkem768.GenerateKey(random)
	shared, ciphertext, _ := mlkem768.Encapsulate(random, key.public)
	text := fmt.Appendf(nil, "count = 0\nseed = %X\npk = %X\nsk = %X\nct = %X\nss = %X\n", seed, key.public, key.expanded(), ciphertext, shared)
	if got := fmt.Sprintf("%x", sha256.Sum256(text)); got != "5352539586b6c3df58be6158a6250aeff402bd73060b0a3de68850ac074c17c3" {
		t.Errorf("the digest is %s", got)
	}
}

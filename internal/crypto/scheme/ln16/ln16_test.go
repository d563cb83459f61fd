package ln16

import (
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/scheme/rlwetest"
)

func TestLN16(t *testing.T) {
	rlwetest.Run(t, Params{}, rlwetest.Facts{
		Public: 1824, Ciphertext: 2048, Shared: 32, KeygenReads: 6176, EncapsReads: 9248,
		ShortDigest: "fdd5cddc5c113cdbe48e4c3c580de00f", LongDigest: "14d9a6e315dba435327ef3d85407b1e1",
	})
}

func BenchmarkLN16(b *testing.B) { rlwetest.Benchmark(b, Params{}) }

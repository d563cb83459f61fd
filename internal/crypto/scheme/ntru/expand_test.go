package ntru

import (
	"bytes"
	"crypto/aes"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/multisha"
	"github.com/keyrace/keyrace/internal/testenv"
)

func TestExpandAES(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		key := testenv.Random("key").Bytes(32)
		cipher := testenv.Must(aes.NewCipher(key))
		for _, p := range []*Params{Set("ees401ep1"), Set("ees743ep1")} {
			for counter, low := range map[multisha.Counter]int{multisha.LE16: 0, multisha.BE16: 1} {
				const first, count = 126, 5
				var want []byte
				for i := first; i < first+count; i++ {
					var pair [32]byte
					for half := range 2 {
						block := pair[16*half:]
						block[low], block[1-low] = byte(2*i+half), byte((2*i+half)>>8)
						cipher.Encrypt(block, block)
					}
					want = append(want, pair[:p.hashSize]...)
				}
				got := make([]byte, len(want))
				p.WithAES().expand(got, key, counter, first)
				if !bytes.Equal(got, want) {
					t.Errorf("%s: got %x, want %x", p.Name, got, want)
				}
			}
		}
	})
}

// Keyed by the start of the seed, the blinding would ignore both of these.
func TestAESBlindingTakesTheWholeSeed(t *testing.T) {
	p := Set("ees443ep1").WithAES()
	key := testenv.Must(p.GenerateKey(testenv.Random("key"))).Public()
	message := make([]byte, p.MaxMessageSize())
	salt := make([]byte, p.saltSize)
	var before, after secret
	for _, changed := range [][]byte{message, salt} {
		key.blind(&before, message, salt)
		changed[len(changed)-1]++
		key.blind(&after, message, salt)
		if after == before {
			t.Errorf("the last of %d bytes makes no difference", len(changed))
		}
	}
}

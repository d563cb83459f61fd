package multisha

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/testenv"
)

// eachKernel runs f on every level, and again without the SHA instructions.
func eachKernel[T interface{ Run(string, func(T)) bool }](t T, f func(T)) {
	testenv.EachLevel(t, func(t T) {
		if cpu.SHA {
			t.Run("sha", f)
			cpu.SHA = false
		}
		t.Run("plain", f)
	})
}

func TestSum256(t *testing.T) {
	formats := map[Counter]func([]byte, uint32) []byte{
		LE16: func(b []byte, n uint32) []byte { return binary.LittleEndian.AppendUint16(b, uint16(n)) },
		BE16: func(b []byte, n uint32) []byte { return binary.BigEndian.AppendUint16(b, uint16(n)) },
		LE32: binary.LittleEndian.AppendUint32,
	}
	eachKernel(t, func(t *testing.T) {
		random := testenv.Random("multisha")
		const most = 19
		guarded := testenv.Guarded[byte](t, most*Size)
		// The lengths put the counter at every place in a block, and across two.
		for length := range 3 * sha256.BlockSize {
			prefix := random.Bytes(length)
			first := []uint32{0, 0xfe, 0xfffd, 0xfffffffc, random.Uint32()}[random.IntN(5)]
			got := guarded[random.IntN(most+1)*Size:]
			for counter, encode := range formats {
				var want []byte
				for i := range uint32(len(got) / Size) {
					sum := sha256.Sum256(encode(slices.Clip(prefix), first+i))
					want = append(want, sum[:]...)
				}
				Sum256(got, prefix, counter, first)
				if !bytes.Equal(got, want) {
					t.Fatalf("%d hashes of %d bytes and counter %+v from %#x differ", len(got)/Size, length, counter, first)
				}
			}
		}
	})
}

func TestNoAllocations(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		if n := testing.AllocsPerRun(3, func() {
			var dst [3 * Size]byte
			var prefix [100]byte
			Sum256(dst[:], prefix[:], LE16, 0)
		}); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func BenchmarkSum256(b *testing.B) {
	eachKernel(b, func(b *testing.B) {
		for _, size := range [][2]int{{32, 8}, {32, 72}, {253, 14}} {
			b.Run(fmt.Sprintf("%dBx%d", size[0], size[1]), func(b *testing.B) {
				prefix, dst := make([]byte, size[0]), make([]byte, size[1]*Size)
				for b.Loop() {
					Sum256(dst, prefix, LE16, 0)
				}
			})
		}
	})
}

//go:build !purego

package slhdsa

import (
	"bytes"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/testenv"
)

// Here the messages begin and end with their guarded memory, which in a batch they do not.
func TestSumKernelsStayInBounds(t *testing.T) {
	eachHasher(t, func(t *testing.T, h *hasher, fill func([]byte)) {
		if !cpu.AVX2 {
			return
		}
		blockSize := 64
		if h.shake {
			blockSize = 136
		} else if h.usesSHA512() {
			blockSize = 128
		}
		for _, count := range []int{1, 3, maxLanes} {
			b := batch{make([]byte, count*longStride), longStride, 7 * h.n}
			fill(b.memory)
			want := make([]node, count)
			h.sumGeneric(want, &b)

			start, blocks := h.pad(&b, count)
			messages := testenv.GuardedCopy(t, b.memory[start:][:(count-1)*b.stride+blocks*blockSize])
			got := testenv.NewGuarded[[maxLanes]node](t)
			lanes := h.sumGroup(got, &messages[0], count, b.stride, blocks)
			for i := range min(lanes, count) {
				if !bytes.Equal(got[i][:h.n], want[i][:h.n]) {
					t.Fatalf("hash %d of %d differs", i, count)
				}
			}
		}
	})
}

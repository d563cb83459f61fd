package consttime

import (
	"bytes"
	"testing"
)

func TestEqualSeesEveryBit(t *testing.T) {
	for size := range 100 {
		a := bytes.Repeat([]byte{0xa5}, size)
		b := bytes.Clone(a)
		if Equal(a, b) != 1 || Equal(a, append(b, 0)) != 0 || Equal(append(b, 0), a) != 0 {
			t.Fatalf("%d bytes: wrong on equal bytes, or on a longer slice", size)
		}
		for bit := range 8 * size {
			b[bit/8] ^= 1 << (bit % 8)
			if Equal(a, b) != 0 {
				t.Fatalf("%d bytes: bit %d is not compared", size, bit)
			}
			b[bit/8] = a[bit/8]
		}
	}
}

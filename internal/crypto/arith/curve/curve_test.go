package curve

import (
	"bytes"
	"math/big"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/testenv"
)

// The multiplications are tested on real curves, in internal/crypto/scheme/ec and ibe.

func TestLookup(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		testLookup[[3]uint64](t)
		testLookup[[4]uint64](t)
		testLookup[[6]uint64](t)
		testLookup[[8]uint64](t)
		testLookup[[12]uint64](t)
	})
}

func testLookup[E field.Element](t *testing.T) {
	random := testenv.Random("lookup")
	for _, count := range []int{1, 16, maxMultiples} {
		table := testenv.Guarded[[2]E](t, count)
		got := &testenv.Guarded[[2]E](t, 1)[0]
		for i := range table {
			for j := range len(table[i][0]) {
				table[i][0][j], table[i][1][j] = random.Uint64(), random.Uint64()
			}
		}
		for index, want := range slices.Backward(append([][2]E{{}}, table...)) {
			Lookup(got, table, uint64(index))
			if *got != want {
				t.Fatalf("entry %d of %d is %x, want %x", index, count, *got, want)
			}
		}
	}
}

func TestDigitsAddUpToTheScalar(t *testing.T) {
	random := testenv.Random("digits")
	for size := range 50 {
		for _, k := range [][]byte{random.Bytes(size), bytes.Repeat([]byte{0xff}, size), bytes.Repeat([]byte{0x80}, size), make([]byte, size)} {
			want := new(big.Int).SetBytes(k)
			for _, width := range []int{window, tableWindow} {
				sum := new(big.Int)
				for i := Digits(8*size, width) - 1; i >= 0; i-- {
					d, negative := Digit(k, i, width)
					if d > 1<<(width-1) {
						t.Fatalf("%x has a digit of size %d at width %d", k, d, width)
					}
					sum.Lsh(sum, uint(width)).Add(sum, big.NewInt(int64((d^negative)-negative)))
				}
				if sum.Cmp(want) != 0 {
					t.Fatalf("the digits of %x at width %d make %x", k, width, sum)
				}
			}
			sum := new(big.Int)
			for _, d := range slices.Backward(appendNAF(nil, k)) {
				if max(d, -d) >= 1<<(window-1) {
					t.Fatalf("%x has the sparse digit %d", k, d)
				}
				sum.Lsh(sum, 1).Add(sum, big.NewInt(int64(d)))
			}
			if sum.Cmp(want) != 0 {
				t.Fatalf("the sparse digits of %x make %x", k, sum)
			}
		}
	}
}

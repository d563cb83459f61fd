package lwe

import (
	"crypto/aes"
	"crypto/sha3"
	"encoding/binary"
	"math/big"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/aesctr"
	"github.com/keyrace/keyrace/internal/testenv"
)

// sides has an even and an odd multiple of 16, and then every n of the family.
func sides() []int {
	if testing.Short() {
		return []int{32, 80}
	}
	return []int{32, 80, 640, 752, 976, MaxN}
}

func entries(t *testing.T, random *testenv.Stream, count int, floor uint16) []uint16 {
	values := testenv.Guarded[uint16](t, count)
	for i := range values {
		values[i] = uint16(random.Uint32()) | floor
	}
	return values
}

func TestProducts(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("products")
		for _, n := range sides() {
			for _, floor := range []uint16{0, 0xffff} {
				batch := entries(t, random, Short*n, floor)
				s := entries(t, random, Short*n, floor)
				dots := entries(t, random, Short*Short, floor)
				sums := entries(t, random, Short*n, floor)
				wantDots, wantSums := slices.Clone(dots), slices.Clone(sums)
				first := n - Short
				if floor != 0 {
					first = 0
				}
				for i := range Short {
					for k := range Short {
						for j := range n {
							wantDots[Short*i+k] += batch[i*n+j] * s[k*n+j]
							wantSums[k*n+j] += s[k*n+first+i] * batch[i*n+j]
						}
					}
				}
				AddDots((*[Short * Short]uint16)(dots), batch, s)
				if !slices.Equal(dots, wantDots) {
					t.Errorf("AddDots is wrong for n = %d", n)
				}
				AddCombinations(sums, s, batch, first)
				if !slices.Equal(sums, wantSums) {
					t.Errorf("AddCombinations is wrong for n = %d", n)
				}
			}
		}
	})
}

func TestRows(t *testing.T) {
	seed := testenv.Random("rows").Bytes(SeedSize)
	cipher, err := aes.NewCipher(seed)
	if err != nil {
		t.Fatal(err)
	}
	check := func(t *testing.T) {
		var key aesctr.Key
		key.Init128((*[SeedSize]byte)(seed))
		for _, n := range sides() {
			batch := testenv.Guarded[uint16](t, Short*n)
			first := n - Short
			aesRows(batch, &key, first, n)
			for at := 0; at < len(batch); at += 8 {
				block, _ := binary.Append(nil, binary.LittleEndian, [8]uint16{uint16(first + at/n), uint16(at % n)})
				cipher.Encrypt(block, block)
				if got, _ := binary.Append(nil, binary.LittleEndian, batch[at:at+8]); !slices.Equal(got, block) {
					t.Fatalf("n = %d: row %d is wrong from column %d", n, first+at/n, at%n)
				}
			}
		}
	}
	testenv.EachLevel(t, func(t *testing.T) {
		t.Run("all", check)
		cpu.VAES = false
		t.Run("no VAES", check)
	})
}

func TestSHAKERows(t *testing.T) {
	seed := testenv.Random("rows").Bytes(SeedSize)
	testenv.EachLevel(t, func(t *testing.T) {
		for _, n := range append(sides(), 96) {
			batch := testenv.Guarded[uint16](t, Short*n)
			first := n - Short
			shakeRows(batch, (*[SeedSize]byte)(seed), first, n)
			for i := range Short {
				want := sha3.SumSHAKE128(append(binary.LittleEndian.AppendUint16(nil, uint16(first+i)), seed...), 2*n)
				if got, _ := binary.Append(nil, binary.LittleEndian, batch[i*n:][:n]); !slices.Equal(got, want) {
					t.Fatalf("n = %d: row %d is wrong", n, first+i)
				}
			}
		}
	})
}

func TestSample(t *testing.T) {
	table := []uint16{0, 602, 4643, 13363, 20579, 25843, 29227, 31145, 32103, 32525, 32689, 32766, 32767}
	testenv.EachLevel(t, func(t *testing.T) {
		count := 1 << 16
		if testing.Short() {
			count = 1280
		}
		words := testenv.Guarded[uint16](t, count)
		for i := range words {
			words[i] = uint16(i)
		}
		Sample(words, testenv.GuardedCopy(t, table))
		for word, got := range words {
			want, _ := slices.BinarySearch(table, uint16(word/2))
			want *= 1 - word%2*2
			if int(int16(got)) != want {
				t.Fatalf("word %d gave %d, want %d", word, int16(got), want)
			}
		}
	})
}

func TestPack15(t *testing.T) {
	values := entries(t, testenv.Random("pack"), 64, 0)
	want := new(big.Int)
	for _, value := range values {
		want.Lsh(want, 15).Or(want, big.NewInt(int64(value&mask15)))
	}
	packed := testenv.Guarded[byte](t, 120)
	back := make([]uint16, len(values))
	Pack15(packed, values)
	if new(big.Int).SetBytes(packed).Cmp(want) != 0 {
		t.Errorf("got %x, want %x", packed, want)
	}
	Unpack15(back, packed)
	if !slices.EqualFunc(back, values, func(a, b uint16) bool { return (a-b)&mask15 == 0 }) {
		t.Errorf("%x came back as %x", values, back)
	}
}

func TestPack16(t *testing.T) {
	values := entries(t, testenv.Random("pack"), 64, 0)
	want, _ := binary.Append(nil, binary.BigEndian, values)
	packed := testenv.Guarded[byte](t, len(want))
	back := make([]uint16, len(values))
	Pack16(packed, values)
	Unpack16(back, packed)
	if !slices.Equal(packed, want) || !slices.Equal(back, values) {
		t.Errorf("%x was packed as %x, and came back as %x", values, packed, back)
	}
}

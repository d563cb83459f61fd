package aesctr

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/testenv"
)

// eachKernel runs f on every level, and also without VAES where the level has it.
func eachKernel[T interface{ Run(string, func(T)) bool }](t T, f func(T)) {
	testenv.EachLevel(t, func(t T) {
		t.Run("best", f)
		if cpu.VAES {
			cpu.VAES = false
			defer func() { cpu.VAES = true }()
			t.Run("no-vaes", f)
		}
	})
}

// eachKey runs f with an AES-128 and an AES-256 key, beside crypto/aes's.
func eachKey(t *testing.T, f func(t *testing.T, key *Key, reference cipher.Block)) {
	eachKernel(t, func(t *testing.T) {
		var key Key
		secret := testenv.Random("key").Bytes(32)
		key.Init256((*[32]byte)(testenv.GuardedCopy(t, secret)))
		reference, _ := aes.NewCipher(secret)
		f(t, &key, reference)
		key.Init128((*[16]byte)(testenv.GuardedCopy(t, secret[:16])))
		reference, _ = aes.NewCipher(secret[:16])
		f(t, &key, reference)
	})
}

// blockCounts reach every loop of every width, alone and together.
var blockCounts = []int{0, 1, 2, 3, 4, 7, 8, 9, 16, 19, 32, 39, 71, 140}

func TestEncrypt(t *testing.T) {
	eachKey(t, func(t *testing.T, key *Key, reference cipher.Block) {
		random := testenv.Random("blocks")
		for _, blocks := range blockCounts {
			src := testenv.Guarded[byte](t, blocks*BlockSize)
			dst := testenv.Guarded[byte](t, blocks*BlockSize)
			_, _ = random.Read(src)
			want := make([]byte, len(src))
			for at := 0; at < len(src); at += BlockSize {
				reference.Encrypt(want[at:], src[at:])
			}
			key.Encrypt(dst, src)
			key.Encrypt(src, src)
			if !bytes.Equal(dst, want) || !bytes.Equal(src, want) {
				t.Errorf("%d blocks differ from crypto/aes", blocks)
			}
		}
	})
}

func TestStream(t *testing.T) {
	eachKey(t, func(t *testing.T, key *Key, reference cipher.Block) {
		for _, start := range [][2]uint64{{0, 0}, {3 << 56, 1<<32 - 5}, {7, math.MaxUint64 - 18}, {math.MaxUint64, math.MaxUint64}} {
			var iv [BlockSize]byte
			binary.BigEndian.PutUint64(iv[:], start[0])
			binary.BigEndian.PutUint64(iv[8:], start[1])
			want := make([]byte, 4096)
			cipher.NewCTR(reference, iv[:]).XORKeyStream(want, want)
			for _, blocks := range blockCounts {
				for _, size := range []int{blocks * BlockSize, blocks*BlockSize + 5} {
					got := testenv.Guarded[byte](t, size)
					key.Stream(got, &iv)
					if !bytes.Equal(got, want[:size]) {
						t.Errorf("%d bytes from %x differ from crypto/cipher", size, iv)
					}
				}
			}
		}
	})
}

func TestLittleEndian(t *testing.T) {
	eachKey(t, func(t *testing.T, key *Key, reference cipher.Block) {
		for _, first := range []uint64{0, 250, math.MaxUint64 - 2} {
			want := make([]byte, 4096)
			for at := 0; at < len(want); at += BlockSize {
				binary.LittleEndian.PutUint64(want[at:], first+uint64(at/BlockSize))
				reference.Encrypt(want[at:], want[at:])
			}
			for _, blocks := range blockCounts {
				got := testenv.Guarded[byte](t, blocks*BlockSize)
				key.LittleEndian(got, first)
				if !bytes.Equal(got, want[:len(got)]) {
					t.Errorf("%d blocks from %d differ from crypto/aes", blocks, first)
				}
			}
		}
	})
}

func TestSourceNeverRepeats(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		seen := map[[BlockSize]byte]bool{}
		for range 2 {
			var source Source
			if err := source.Init(nil); err != nil {
				t.Fatal(err)
			}
			for range 3 {
				var out [5 * BlockSize]byte
				if err := source.Fill(out[:]); err != nil {
					t.Fatal(err)
				}
				for at := 0; at < len(out); at += BlockSize {
					seen[[BlockSize]byte(out[at:])] = true
				}
			}
		}
		if len(seen) != 2*3*5 {
			t.Errorf("only %d of 30 blocks differ", len(seen))
		}
	})
}

func TestSourceReadsTheCallersStream(t *testing.T) {
	var source Source
	if err := source.Init(bytes.NewReader([]byte("abcde"))); err != nil {
		t.Fatal(err)
	}
	got := make([]byte, 3)
	if err := source.Fill(got); err != nil || string(got) != "abc" {
		t.Errorf("got %q, %v", got, err)
	}
	if err := source.Fill(got); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a short stream gave %v", err)
	}
}

func TestKernelsAllocateNothing(t *testing.T) {
	if !cpu.AES {
		t.Skip("crypto/aes allocates")
	}
	allocs := testing.AllocsPerRun(3, func() {
		var (
			key    Key
			secret [32]byte
			iv     [BlockSize]byte
			out    [100]byte
		)
		key.Init256(&secret)
		key.Stream(out[:], &iv)
		key.LittleEndian(out[:96], 0)
		key.Encrypt(out[:96], out[:96])
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func BenchmarkInit256(b *testing.B) {
	var key Key
	var secret [32]byte
	for b.Loop() {
		key.Init256(&secret)
	}
}

func BenchmarkStream(b *testing.B) {
	eachKernel(b, func(b *testing.B) {
		var key Key
		key.Init256(new([32]byte))
		out := make([]byte, 4096)
		b.SetBytes(int64(len(out)))
		for b.Loop() {
			key.Stream(out, new([BlockSize]byte))
		}
	})
}

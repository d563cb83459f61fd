package mldsa

import (
	"bytes"
	"crypto/sha3"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

func TestMuHash(t *testing.T) {
	random := testenv.Random("mu")
	for i, context := range []string{"", "abc", strings.Repeat("c", 255)} {
		sk, opts := seededKey(sets[i], "mu"), &Options{context}
		h := testenv.Must(sk.PublicKey().NewMuHash(opts))
		prefix := slices.Concat(sha3.SumSHAKE256(sk.PublicKey().Bytes(), 64), []byte{0, byte(len(context))}, []byte(context))
		for range 2 {
			var text []byte
			for _, size := range []int{0, 1, 69, 1, 135, 136, 137, 5000} {
				piece := random.Bytes(size)
				text = append(text, piece...)
				written, err := h.Write(piece)
				want := append([]byte("kept"), sha3.SumSHAKE256(slices.Concat(prefix, text), h.Size())...)
				if written != size || err != nil || !bytes.Equal(h.Sum([]byte("kept")), want) {
					t.Fatalf("%v: wrong after %d bytes", sets[i], len(text))
				}
			}
			if !bytes.Equal(testenv.Must(sk.SignMuDeterministic(h.Sum(nil))), testenv.Must(sk.SignDeterministic(text, opts))) {
				t.Errorf("%v: the signature of μ is not that of the message", sets[i])
			}
			h.Reset()
		}
	}
}

func TestMuHashRefuses(t *testing.T) {
	for want, err := range map[string]error{
		"key is a zero value": testenv.ErrorOf((*PublicKey)(nil).NewMuHash(nil)),
		"longer than 255":     testenv.ErrorOf(seededKey(MLDSA44(), "mu").PublicKey().NewMuHash(&Options{strings.Repeat("c", 256)})),
		"pre-hashed with":     testenv.ErrorOf(seededKey(MLDSA44().PreHashOnly(), "mu").PublicKey().NewMuHash(nil)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMuHashKeepsNoMessage(t *testing.T) {
	size := map[bool]int64{false: 16 << 20, true: 1 << 20}[testing.Short()]
	h := testenv.Must(seededKey(MLDSA44(), "mu").PublicKey().NewMuHash(nil))
	file := io.LimitReader(bytes.NewReader(make([]byte, size)), size) // It is read in pieces.
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	testenv.Must(io.Copy(h, file))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 256<<10 {
		t.Errorf("%d bytes are allocated for a message of %d", allocated, size)
	}
}

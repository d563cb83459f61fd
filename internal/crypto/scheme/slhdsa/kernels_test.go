package slhdsa

import (
	"bytes"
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

// eachHasher runs f for each hash and each n, with inputs that are seeded, all zeros and all ones.
func eachHasher(t *testing.T, f func(t *testing.T, h *hasher, fill func([]byte))) {
	eachKernel(t, func(t *testing.T) {
		for _, p := range []*Params{SHA2_128f, SHA2_192f, SHA2_256f, SHAKE_128f, SHAKE_192f, SHAKE_256f} {
			random := testenv.Random(p.name)
			for name, fill := range map[string]func([]byte){
				"seeded": func(b []byte) { copy(b, random.Bytes(len(b))) },
				"zeros":  func(b []byte) { clear(b) },
				"ones":   func(b []byte) { copy(b, bytes.Repeat([]byte{0xff}, len(b))) },
			} {
				h, seed := testenv.NewGuarded[hasher](t), make([]byte, p.n)
				fill(seed)
				h.start(p, seed)
				t.Run(p.name+"/"+name, func(t *testing.T) { f(t, h, fill) })
			}
		}
	})
}

func TestWalk(t *testing.T) {
	eachHasher(t, func(t *testing.T, h *hasher, fill func([]byte)) {
		for _, size := range []struct{ links, steps int }{{1, chainSteps}, {16, 1}, {19, 2}} {
			lanes := h.lanes()
			links := testenv.Guarded[link](t, (size.links+lanes-1)/lanes*lanes)[:size.links]
			for i := range links {
				fill(links[i].address[:])
				fill(links[i].value[:])
				if size.steps > 1 { // Only a single step may have any number there.
					links[i].address[addressSize-1] %= byte(chainSteps + 1 - size.steps)
				}
			}
			want := slices.Clone(links)
			h.walkGeneric(want, size.steps)
			h.walk(links, size.steps)
			for i, got := range links {
				if got.address != want[i].address || !bytes.Equal(got.value[:h.n], want[i].value[:h.n]) {
					t.Fatalf("%+v: link %d differs", size, i)
				}
			}
		}
	})
}

func TestSum(t *testing.T) {
	eachHasher(t, func(t *testing.T, h *hasher, fill func([]byte)) {
		for _, size := range []struct{ records, nodes, stride int }{
			{1, 2, pairStride}, {2, 2, pairStride}, {17, 2, pairStride}, {1, 14, longStride}, {5, h.chains(), longStride},
		} {
			b := batch{testenv.Guarded[byte](t, size.records*size.stride), size.stride, size.nodes * h.n}
			fill(b.memory)
			got, want := testenv.Guarded[node](t, size.records), make([]node, size.records)
			h.sumGeneric(want, &batch{bytes.Clone(b.memory), b.stride, b.size})
			h.sum(got, &b)
			for i := range got {
				if !bytes.Equal(got[i][:h.n], want[i][:h.n]) {
					t.Fatalf("%+v: hash %d differs", size, i)
				}
			}
		}
	})
}

func TestWalkEach(t *testing.T) {
	random := testenv.Random("walkEach")
	eachKernel(t, func(t *testing.T) {
		v := new(verifier)
		v.start(SHA2_128f, random.Bytes(16))
		for _, steps := range []digits{{}, {34: chainSteps}, digitsOf(random.Bytes(16)), digitsOf(make([]byte, 16)).remaining()} {
			links := make([]link, v.chains())
			for i := range links {
				links[i].value = node(random.Bytes(maxN))
			}
			want := slices.Clone(links)
			v.walkEach(links, &steps)
			for i, got := range links {
				v.walkGeneric(want[i:i+1], int(steps[i]))
				if got.address[addressSize-1] != steps[i] || !bytes.Equal(got.value[:v.n], want[i].value[:v.n]) {
					t.Fatalf("chain %d of %v differs", i, steps)
				}
			}
		}
	})
}

func BenchmarkWalk(b *testing.B) {
	eachKernel(b, func(b *testing.B) {
		for _, p := range []*Params{SHA2_128f, SHAKE_128f} {
			b.Run(fmt.Sprint(p, "/64x15"), func(b *testing.B) {
				h, links := new(hasher), make([]link, 64)
				h.start(p, make([]byte, p.n))
				for b.Loop() {
					h.walk(links, chainSteps)
				}
			})
		}
	})
}

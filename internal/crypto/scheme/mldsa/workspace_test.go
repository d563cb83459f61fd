package mldsa

import (
	"bytes"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/keyrace/keyrace/internal/crypto/scratch"
	"github.com/keyrace/keyrace/internal/testenv"
)

func bytesOf[T any](w *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(w)), unsafe.Sizeof(*w))
}

// borrowed runs op, and returns the workspace that it used.
// It tries again if the pool has dropped that.
func borrowed[T any](t *testing.T, pool *scratch.Pool[T], op func()) *T {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // A pool keeps a workspace for each processor.
	for range 100 {
		w := pool.Get()
		pool.PutWiped(w)
		op()
		if pool.Get() == w {
			return w
		}
	}
	t.Fatal("the pool keeps no workspace")
	return nil
}

func expectZeros(t *testing.T, name string, memory []byte) {
	t.Helper()
	if slices.Max(memory) != 0 {
		t.Errorf("%s is left in its workspace", name)
	}
}

func TestWorkspacesKeepNoSecret(t *testing.T) {
	p, seed := MLDSA87, testenv.Random("wipe").Bytes(SeedSize)
	m := Text([]byte("a private message"), "")
	derive := func() *PrivateKey { return testenv.Must(p.Derive(seed)) }
	sk := derive()
	sign := func(sk *PrivateKey) []byte { return testenv.Must(sk.Sign(m, new([RandomSize]byte))) }
	signature, damaged := sign(sk), sk.Expanded()
	damaged[len(damaged)-1] ^= 1

	expectZeros(t, "a new key", bytesOf(borrowed(t, &keyWorkspaces, func() { derive() })))
	expectZeros(t, "a refused key", bytesOf(borrowed(t, &keyWorkspaces, func() { _, _ = p.ParseExpanded(damaged) })))
	expectZeros(t, "a mask", bytesOf(borrowed(t, &signWorkspaces, func() { sign(sk) })))
	expectZeros(t, "a signer", bytesOf(borrowed(t, &secretVectors, func() { sign(derive()) })))
	w := borrowed(t, &verifyWorkspaces, func() { _ = sk.public.Verify(m, signature) })
	expectZeros(t, "a message", bytesOf(&w.sponges))

	// All that stays of a key is what its public half gives.
	matrix := borrowed(t, &lastMatrices, func() { derive() })
	if !matrix.isOf(sk.public) || !slices.Equal(matrix.a[:], sk.public.expand(new(sponges)).a) {
		t.Error("the last matrix is not the public key's")
	}
}

// A key signs alike on its first use and later, whichever key was made before it.
func TestNoResultDependsOnTheLastCaller(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("last caller")
		for i, p := range sets[:scaled(3, 1)] {
			seed, m := random.Bytes(SeedSize), Text(random.Bytes(10), "")
			sign := func(sk *PrivateKey) []byte { return testenv.Must(sk.Sign(m, new([RandomSize]byte))) }
			sk := testenv.Must(p.Derive(seed))
			want := sign(sk)
			if !bytes.Equal(sign(sk), want) || sk.ready.Load() == nil {
				t.Errorf("%v: a second signature differs, or the key keeps no signer", p)
			}

			other := sets[(i+1)%len(sets)]
			sameRho := testenv.Must(other.Derive(seed)).Expanded()
			copy(sameRho, sk.encoded[:rhoSize])
			for name, between := range map[string]func(){
				"another key":                 func() { testenv.Must(p.Derive(random.Bytes(SeedSize))) },
				"another set with the same ρ": func() { _, _ = other.ParseExpanded(sameRho) },
			} {
				fresh := testenv.Must(p.Derive(seed))
				between()
				if !bytes.Equal(sign(fresh), want) {
					t.Errorf("%v: the signature differs after %s", p, name)
				}
			}

			w := new(verifyWorkspace)
			copy(bytesOf(w), random.Bytes(len(bytesOf(w))))
			w.sponges = sponges{}
			if err := sk.public.verifyOnce(w, m, want); err != nil {
				t.Errorf("%v, in a used workspace: %v", p, err)
			}
		}
	})
}

func TestPolynomialsStartOnCacheLines(t *testing.T) {
	if size := unsafe.Sizeof(sponges{}); size%64 != 0 {
		t.Errorf("sponges has %d bytes", size)
	}
}

package mlkem

import (
	"bytes"
	"runtime"
	"runtime/debug"
	"sync"
	"testing"
	"unsafe"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
	"github.com/keyrace/keyrace/internal/testenv"
)

var allParams = []*Params{MLKEM512, MLKEM768, MLKEM1024}

func newPrivateKey(p *Params) PrivateKey {
	return PrivateKey{p.NewPublicKey(), make([]Encoded, p.k), new([32]byte)}
}

// poisoned returns a workspace full of random bytes.
func poisoned(random *testenv.Stream) *workspace {
	w := new(workspace)
	_, _ = random.Read(unsafe.Slice((*byte)(unsafe.Pointer(w)), unsafe.Sizeof(*w)))
	return w
}

// An exchange is a key and an encapsulation, made in zeroed workspaces.
type exchange struct {
	seed       [SeedSize]byte
	m, shared  [32]byte
	dk         PrivateKey
	ciphertext []byte
}

func newExchange(p *Params, random *testenv.Stream) *exchange {
	e := &exchange{seed: [SeedSize]byte(random.Bytes(SeedSize)), m: [32]byte(random.Bytes(32)), dk: newPrivateKey(p)}
	e.dk.derive(new(workspace), &e.seed)
	e.ciphertext = make([]byte, p.CiphertextSize())
	e.shared = e.dk.encapsulate(new(workspace), e.ciphertext, &e.m)
	return e
}

func TestResultsIgnoreWhatTheWorkspaceHeld(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("workspace")
		for _, p := range allParams {
			want := newExchange(p, random)

			dk := newPrivateKey(p)
			dk.derive(poisoned(random), &want.seed)
			if !bytes.Equal(dk.Expanded(), want.dk.Expanded()) {
				t.Errorf("k = %d: the private key differs", p.k)
			}

			dk.expand(poisoned(random), dk.Append(nil))
			ciphertext := make([]byte, p.CiphertextSize())
			sent := dk.encapsulate(poisoned(random), ciphertext, &want.m)
			if sent != want.shared || !bytes.Equal(ciphertext, want.ciphertext) {
				t.Errorf("k = %d: the encapsulation differs", p.k)
			}

			if dk.decapsulate(poisoned(random), ciphertext) != sent {
				t.Errorf("k = %d: the shared key differs", p.k)
			}
			ciphertext[0] ^= 1
			if dk.decapsulate(poisoned(random), ciphertext) != dk.decapsulate(new(workspace), ciphertext) {
				t.Errorf("k = %d: the key of rejection differs", p.k)
			}
		}
	})
}

// borrowed runs op while the pool lends one zeroed workspace, and returns what op left in it.
func borrowed(t *testing.T, op func()) *workspace {
	t.Helper()
	// A pool has a cache for each processor, which the collector empties.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for range 100 { // Under the race detector, a pool drops some of what it is given.
		w := workspaces.Get()
		*w = workspace{}
		w.sum[0] = 1 // Wiping clears this, which shows that op had w.
		workspaces.PutWiped(w)
		op()
		if w.sum[0] == 0 {
			return w
		}
	}
	t.Fatal("the workspace is never wiped")
	return nil
}

// After each operation, the workspace must equal one that is made from public values alone.
func TestNoSecretStaysInTheWorkspace(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, p := range allParams {
			e := newExchange(p, testenv.Random("wiping"))
			var shared [SharedKeySize]byte

			want := new(workspace)
			e.dk.expand(want, e.dk.Append(nil))
			want.secrets, want.counts = secrets{}, [keccak.Width]int{}
			got := borrowed(t, func() { e.dk.Derive(&e.seed) })
			for i, count := range got.counts {
				if count == n { // The two plans end in different lanes.
					want.counts[i] = n
				}
			}
			if *got != *want {
				t.Errorf("k = %d: key generation leaves more than the public key and its matrix", p.k)
			}

			got = borrowed(t, func() { _ = e.dk.Encapsulate(&shared, e.ciphertext, &e.m) })
			if *got != (workspace{}) {
				t.Errorf("k = %d: encapsulation leaves something", p.k)
			}

			*want = workspace{}
			copy(want.longInput[32:], e.ciphertext)
			keccak.SHAKE256.Pad(want.longInput[:32+len(e.ciphertext)])
			got = borrowed(t, func() { _ = e.dk.Decapsulate(&shared, e.ciphertext) })
			if *got != *want {
				t.Errorf("k = %d: decapsulation leaves more than the ciphertext", p.k)
			}
		}
	})
}

func TestAPanicLeavesNoSecretInTheWorkspace(t *testing.T) {
	e := newExchange(MLKEM768, testenv.Random("panic"))
	got := borrowed(t, func() {
		defer func() {
			if recover() == nil {
				t.Error("a ciphertext of one byte was written")
			}
		}()
		_ = e.dk.Encapsulate(new([SharedKeySize]byte), make([]byte, 1), &e.m)
	})
	if *got != (workspace{}) {
		t.Error("the workspace is not zero")
	}
}

// The parameter sets share one pool.
func TestGoroutinesShareWorkspaces(t *testing.T) {
	random := testenv.Random("goroutines")
	var group sync.WaitGroup
	for i := range 6 {
		p := allParams[i%len(allParams)]
		want := newExchange(p, random)
		group.Go(func() {
			for range 5 {
				dk, ciphertext := newPrivateKey(p), make([]byte, p.CiphertextSize())
				var sent, received [SharedKeySize]byte
				dk.Derive(&want.seed)
				runtime.Gosched()
				_ = dk.Encapsulate(&sent, ciphertext, &want.m)
				runtime.Gosched()
				_ = dk.Decapsulate(&received, ciphertext)
				if sent != want.shared || received != want.shared || !bytes.Equal(ciphertext, want.ciphertext) {
					t.Errorf("k = %d: the exchange differs from the one that ran alone", p.k)
				}
			}
		})
	}
	group.Wait()
}

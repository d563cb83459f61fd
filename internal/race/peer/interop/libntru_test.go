//go:build linux && (amd64 || arm64) && !noforeign

package interop

import (
	"bytes"
	"strings"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/keyrace/keyrace/internal/crypto/scheme/ntru"
	"github.com/keyrace/keyrace/internal/testenv"
)

// libntru is the part of the library that the test calls. Its structures are
// opaque here, in memory outside Go's heap.
type libntru struct {
	handle   uintptr
	random   *uintptr // NtruRandContext
	publicAt int      // where NtruEncKeyPair has its public key

	generate      func(params uintptr, pair *byte, random *uintptr) uint8
	encrypt       func(message *byte, length uint16, public *byte, params uintptr, random *uintptr, ciphertext *byte) uint8
	decrypt       func(ciphertext, pair *byte, params uintptr, message *byte, length *uint16) uint8
	exportPublic  func(key, encoded *byte)
	exportPrivate func(key, encoded *byte) uint16
	importPublic  func(encoded, key *byte) uint16
	importPrivate func(encoded, key *byte)
}

func load(t *testing.T) *libntru {
	handle, err := purego.Dlopen("libntru.so", purego.RTLD_NOW)
	if err != nil {
		t.Skipf("install libntru (Debian: libntru-0.5-dev) for this test: %v", err)
	}
	lib := &libntru{handle: handle, random: &testenv.Guarded[uintptr](t, 4)[0]}
	var seedRandom func(random, generator *uintptr, seed *byte, length uint16) uint8
	for name, function := range map[string]any{
		"gen_key_pair": &lib.generate, "encrypt": &lib.encrypt, "decrypt": &lib.decrypt,
		"export_pub": &lib.exportPublic, "export_priv": &lib.exportPrivate,
		"import_pub": &lib.importPublic, "import_priv": &lib.importPrivate, "rand_init_det": &seedRandom,
	} {
		purego.RegisterLibFunc(function, handle, "ntru_"+name)
	}

	// A private key is q and a flag, then one NtruTernPoly, or N and three of them.
	const ternarySize = 2 * (3 + 2*499)
	lib.publicAt = 4 + ternarySize
	if lib.symbol("EES743EP1") != 0 {
		lib.publicAt = 6 + 3*ternarySize
	}

	generator := testenv.Guarded[uintptr](t, 3)
	for i, step := range []string{"init", "generate", "release"} {
		generator[i] = lib.symbol("ntru_rand_ctr_drbg_" + step)
	}
	succeed(t, seedRandom(lib.random, &generator[0], &testenv.Guarded[byte](t, 32)[0], 32))
	return lib
}

func (lib *libntru) symbol(name string) uintptr {
	address, _ := purego.Dlsym(lib.handle, name) // 0 if it is missing
	return address
}

func succeed(t *testing.T, status uint8) {
	t.Helper()
	if status != 0 {
		t.Fatalf("libntru gave error %d", status)
	}
}

// room is more than any of libntru's structures or encodings takes. Its vector
// code runs past the ends of the latter.
const room = 1 << 14

func roomy(content []byte) []byte { return append(make([]byte, 0, room), content...) }

func TestLibntru(t *testing.T) {
	lib := load(t)
	for _, p := range ntru.Sets {
		t.Run(p.Name, func(t *testing.T) {
			params := lib.symbol(strings.ToUpper(p.Name))
			if params == 0 && p.ProductForm() {
				t.Skip("this build of libntru, like Debian's, has no sets in product form")
			}
			random, pair := testenv.Random(p.Name), testenv.Guarded[byte](t, room)

			succeed(t, lib.generate(params, &pair[0], lib.random))
			public, private := roomy(nil)[:p.PublicKeySize()], make([]byte, room)
			lib.exportPublic(&pair[lib.publicAt], &public[0])
			key, err := p.ParsePrivateKey(private[:lib.exportPrivate(&pair[0], &private[0])], public)
			check(t, err)
			lib.exchange(t, p, params, pair, key, random)

			key, err = p.GenerateKey(random)
			check(t, err)
			clear(pair)
			lib.importPrivate(&roomy(key.Bytes())[0], &pair[0])
			lib.importPublic(&roomy(key.PublicKey())[0], &pair[lib.publicAt])
			lib.exchange(t, p, params, pair, key, random)
		})
	}
}

// exchange sends messages both ways under one key, which both sides hold.
func (lib *libntru) exchange(t *testing.T, p *ntru.Params, params uintptr, pair []byte, key *ntru.PrivateKey, random *testenv.Stream) {
	t.Helper()
	for _, length := range []int{0, 1, 32, random.IntN(p.MaxMessageSize()), p.MaxMessageSize()} {
		message, buffer := random.Bytes(length), make([]byte, room)
		succeed(t, lib.encrypt(&roomy(message)[:1][0], uint16(length), &pair[lib.publicAt], params, lib.random, &buffer[0]))
		got, err := key.Decrypt(buffer[:p.CiphertextSize()])
		if err != nil || !bytes.Equal(got, message) {
			t.Fatalf("libntru's %x came as %x, %v", message, got, err)
		}

		ciphertext, err := key.Public().Encrypt(random, message)
		check(t, err)
		var size uint16
		succeed(t, lib.decrypt(&roomy(ciphertext)[0], &pair[0], params, &buffer[0], &size))
		if !bytes.Equal(buffer[:size], message) {
			t.Fatalf("%x came to libntru as %x", message, buffer[:size])
		}
	}
}

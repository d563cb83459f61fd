package submission

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha3"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/keyrace/keyrace/internal/race/vectors"
)

type answer struct {
	name  string
	value []byte
}

// probeAnswers returns what testdata/probe/kem.c should put in its public key,
// worked out with Go's AES and SHA-3.
func probeAnswers(seed [vectors.SeedBytes]byte) []answer {
	random := vectors.NewGenerator(seed)
	input := make([]byte, 5+400)
	_, _ = random.Read(input[:5])
	_, _ = random.Read(input[5:])

	block, _ := aes.NewCipher(input[:32])
	expanded := make([]byte, 100)
	cipher.NewCTR(block, slices.Concat(input[32:40], []byte{0, 1, 0, 0, 0, 0, 0, 0})).XORKeyStream(expanded, expanded)

	squeeze := func(sponge *sha3.SHAKE, size int, parts ...[]byte) []byte {
		_, _ = sponge.Write(slices.Concat(parts...))
		output := make([]byte, size)
		_, _ = io.ReadFull(sponge, output)
		return output
	}
	// SP 800-185 puts a number's length before it in a string's prefix, and after
	// it for the output's size. 320 bits are 0x140, and 256 are 0x100.
	prefix320, output256 := []byte{2, 1, 0x40}, []byte{1, 0, 2}
	paddedKey := make([]byte, 136)
	copy(paddedKey, slices.Concat([]byte{1, 136}, prefix320, input[:40]))
	sum256, sum512 := sha3.Sum256(input[:136]), sha3.Sum512(input[:71])
	return []answer{
		{"generator", input},
		{"expander", expanded},
		{"SHAKE128", sha3.SumSHAKE128(input, 400)},
		{"SHAKE256", sha3.SumSHAKE256(nil, 32)},
		{"SHA3-256", sum256[:]},
		{"SHA3-512", sum512[:]},
		{"cSHAKE128", squeeze(sha3.NewCSHAKE128(nil, input[:7]), 32, input)},
		{"KMAC256", squeeze(sha3.NewCSHAKE256([]byte("KMAC"), nil), 32, paddedKey, input, output256)},
		{"TupleHash", squeeze(sha3.NewCSHAKE256([]byte("TupleHash"), nil), 32, prefix320, input[:40], prefix320, input[40:80], output256)},
	}
}

func TestWhatFoldersAreSuppliedWith(t *testing.T) {
	ctx := context.Background()
	if _, err := Compiler(ctx); err != nil {
		t.Skip(err)
	}
	t.Setenv(CacheVariable, t.TempDir())
	flagSets := []string{""}
	if runtime.GOARCH == "amd64" {
		flagSets = append(flagSets, "-mno-aes")
	}
	for _, flags := range flagSets {
		b, err := Build(ctx, Options{Folders: []string{"testdata/probe"}, CFlags: []string{flags}}, time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		defer b.Close()
		p, seed := b.Programs[0], [vectors.SeedBytes]byte{1, 2, 3}
		seeded, err := p.answer(ctx, p.remote().NewParty(ctx), seed, nil)
		if err != nil {
			t.Fatal(err)
		}
		rest := bytes.NewBuffer(seeded.public)
		for _, want := range probeAnswers(seed) {
			if !bytes.Equal(rest.Next(len(want.value)), want.value) {
				t.Errorf("with flags %q, %s is wrong", flags, want.name)
			}
		}

		// Unless it is seeded, each process has randomness of its own.
		p.Close()
		first, errFirst := p.roundTrip(p.remote().NewParty(ctx), nil)
		p.Close()
		second, errSecond := p.roundTrip(p.remote().NewParty(ctx), nil)
		if errFirst != nil || errSecond != nil || bytes.Equal(first.public, second.public) {
			t.Errorf("two processes made one key, or failed: %v, %v", errFirst, errSecond)
		}
	}
}

// A build is kept only once its trial has shown whether it needs plainer flags.
func TestInterruptedTrialIsNotCached(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if _, err := Compiler(ctx); err != nil {
		t.Skip(err)
	}
	cache, folder := t.TempDir(), t.TempDir()
	t.Setenv(CacheVariable, cache)
	for name, text := range map[string]string{
		apiHeader: "#define CRYPTO_PUBLICKEYBYTES 1\n#define CRYPTO_SECRETKEYBYTES 1\n#define CRYPTO_CIPHERTEXTBYTES 1\n#define CRYPTO_BYTES 1\n",
		"kem.c":   `int crypto_kem_keypair() { creat("began", 0600); return pause(); } int crypto_kem_enc() {} int crypto_kem_dec() {}`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	go func() {
		for ctx.Err() == nil && !isFile(filepath.Join(cache, "began")) {
			time.Sleep(time.Millisecond)
		}
		interrupt()
	}()
	_, err := Build(ctx, Options{Folders: []string{folder}}, time.Minute)
	if records, _ := fs.Glob(os.DirFS(cache), "*.json"); !errors.Is(err, context.Canceled) || records != nil {
		t.Errorf("got %v, and the cache has %q", err, records)
	}
}

func TestPrerequisitesWithOddNames(t *testing.T) {
	got := prerequisites("/my\\ cache/1.o: /my\\ code/a.c \\\n /it's/b\\#$$.h\n")
	if want := []string{"/my code/a.c", "/it's/b#$.h"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

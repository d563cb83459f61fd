// Package testenv holds what the tests of many packages share: the switch between
// kernel levels, seeded inputs, guarded memory and the public test files. Shipped
// code never imports it.
//
// Beneath it, kemtest checks what every public KEM promises, leak checks that a key
// cannot be printed, stack measures an operation's stack, damage corrupts valid inputs
// for fuzzers, and fake makes up results.
// Only fake imports the workbench, so the library's tests may use all the others.
package testenv

import (
	"crypto/sha256"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// EachLevel runs f as a subtest or sub-benchmark on every level that this
// machine supports. The level is global, so neither f nor its siblings may be
// parallel, and f must make its own keys.
func EachLevel[T interface{ Run(string, func(T)) bool }](t T, f func(T)) {
	defer cpu.Use(cpu.Current())
	for _, level := range cpu.Supported() {
		cpu.Use(level)
		t.Run(string(level), f)
	}
}

// Random returns a stream of bytes and numbers that depends on label alone.
func Random(label string) *Stream {
	source := rand.NewChaCha8(sha256.Sum256([]byte(label)))
	return &Stream{rand.New(source), source}
}

// A Stream is a seeded source of test inputs.
type Stream struct {
	*rand.Rand
	source *rand.ChaCha8
}

// Read fills p. It never fails.
func (s *Stream) Read(p []byte) (int, error) { return s.source.Read(p) }

// Bytes returns the next n bytes.
func (s *Stream) Bytes(n int) []byte {
	p := make([]byte, n)
	_, _ = s.Read(p)
	return p
}

// GuardBase is where [Guarded] memory starts under the build tag guardbefore.
// Package assure tells by their addresses which of a kernel's buffers are guarded.
const GuardBase uint64 = 0x70 << 40

// NewGuarded returns one zero value from [Guarded].
func NewGuarded[T any](t testing.TB) *T { return &Guarded[T](t, 1)[0] }

// GuardedCopy returns a copy of values in [Guarded] memory.
func GuardedCopy[T any](t testing.TB, values []T) []T {
	t.Helper()
	guarded := Guarded[T](t, len(values))
	copy(guarded, values)
	return guarded
}

// ACVP returns the path of a file of NIST's, such as "ML-KEM-keyGen-FIPS203/prompt.json".
// KEYRACE_ACVP names the folder gen-val/json-files of a checkout of NIST's ACVP-Server.
// Without that variable, the file is one of [Shared]'s, in vectors/acvp.
func ACVP(t testing.TB, name string) string {
	t.Helper()
	if root := os.Getenv("KEYRACE_ACVP"); root != "" {
		return existing(t, root, name)
	}
	return Shared(t, "vectors/acvp/"+name)
}

// Shared returns the path of a public test file, such as
// "vectors/newhope.json", in the folder that KEYRACE_SHARED names. Without that
// variable the test is skipped; with it, a missing file is a failure.
func Shared(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("KEYRACE_SHARED")
	if root == "" {
		t.Skipf("set KEYRACE_SHARED to a folder that holds %s", name)
	}
	return existing(t, root, name)
}

func existing(t testing.TB, root, name string) string {
	t.Helper()
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}
	return path
}

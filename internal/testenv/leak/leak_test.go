package leak

import (
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/testenv"
)

type (
	plain    struct{ seed [32]byte }
	stringer struct{ seed []byte }
	indirect struct{ secret *[8]int16 }
	open     struct{ Seed []byte }
	safe     struct{ secret hidden.Pointer[plain] }
)

func (stringer) String() string { return "key" }

func TestPlantedLeaksAreFound(t *testing.T) {
	seed := testenv.Random("leak").Bytes(32)
	for key, ways := range map[any][]string{
		&plain{[32]byte(seed)}: {"%v of a pointer", "%#v of a value", "%x of a map", "%q of a slice", "%s of a value", "a log of a pointer"},
		&stringer{seed}:        {"%d of a pointer", "%p of a value", "%w of a pointer", "%s of a pointer in an unexported field"},
		&indirect{&[8]int16{-2, 1, 0, 2, 1, -1, 0, 2}}: {"%s of a pointer", "%q of a value in an unexported field"},
		&open{seed}: {"a log of exported fields"},
	} {
		leaks := find(key, false)
		for _, way := range ways {
			if !slices.Contains(leaks, way) {
				t.Errorf("%T: %s is not found", key, way)
			}
		}
	}
	if !slices.Contains(find(&stringer{seed}, true), "%d of a pointer") {
		t.Error("a flat key needs no Format method")
	}
	Check(t, &safe{hidden.New(&plain{[32]byte(seed)})})
}

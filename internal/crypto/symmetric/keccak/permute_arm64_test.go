//go:build !purego

package keccak

import (
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/testenv"
)

// A core's design picks among kernels that any core with the instructions can run.
func TestKernelsOfEveryCore(t *testing.T) {
	defer cpu.Use(cpu.Current())
	cpu.Use(cpu.LevelNEON)
	hasSHA3 := cpu.SHA3
	for _, core := range []struct {
		name                       string
		freeRotate, sha3, wideSHA3 bool
	}{
		{"Cortex-A72", false, false, false},
		{"Neoverse N1", true, false, false},
		{"Neoverse V1", true, true, false},
		{"Apple M1", true, true, true},
	} {
		t.Run(core.name, func(t *testing.T) {
			if core.sha3 && !hasSHA3 {
				t.Skip("this processor lacks the SHA-3 instructions")
			}
			cpu.FreeRotate, cpu.SHA3, cpu.WideSHA3 = core.freeRotate, core.sha3, core.wideSHA3
			checkPermutations(t, func() uint64 { return 0 })
			checkPermutations(t, func() uint64 { return 1<<64 - 1 })
			checkPermutations(t, testenv.Random("cores").Uint64)
		})
	}
}

// checkPermutations compares a lone state, and every set of lanes, with the generic code.
func checkPermutations(t *testing.T, word func() uint64) {
	s, l := &testenv.Guarded[State](t, 1)[0], &testenv.Guarded[Lanes](t, 1)[0]
	for busy := range All + 1 {
		var want [Width]State
		for lane := range want {
			for i := range s {
				s[i] = word()
			}
			l.Load(lane, s)
			want[lane] = *s
			permuteGeneric(&want[lane])
			s.Permute()
			if *s != want[lane] {
				t.Fatal("a lone state is wrong")
			}
		}
		l.Permute(busy)
		for lane := range want {
			l.Store(lane, s)
			if busy>>lane&1 == 1 && *s != want[lane] {
				t.Fatalf("of lanes %04b, lane %d is wrong", busy, lane)
			}
		}
	}
}

package keccak

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

func fillLanes(l *Lanes, random *testenv.Stream) {
	for i := range l {
		l[i] = [Width]uint64{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
	}
}

func TestStartBatch(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random, l := testenv.Random("batch"), testenv.NewGuarded[Lanes](t)
		for f, size := range map[Function]int{SHAKE128: 32, SHAKE256: 64} {
			seed := testenv.Guarded[byte](t, size)
			for count := 1; count <= Width; count++ {
				copy(seed, random.Bytes(size))
				fillLanes(l, random)
				want := *l
				var numbers Numbers
				for lane := range count {
					number := []uint16{0, 0xffff, 0x1234, 0x80}[(lane+count)%Width]
					numbers.Add(lane, number)
					want.Start(lane, f, binary.LittleEndian.AppendUint16(slices.Clone(seed), number))
				}
				l.StartBatch(count, f, seed, numbers)
				if *l != want {
					t.Fatalf("function %#x is wrong in %d lanes", f, count)
				}
			}
		}
	})
}

func TestSqueezeBlocks(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		l := testenv.NewGuarded[Lanes](t)
		fillLanes(l, testenv.Random("squeeze"))
		var got [Width]*[Rate256]byte
		for lane := range got {
			got[lane] = testenv.NewGuarded[[Rate256]byte](t)
		}
		l.SqueezeBlocks(got[0], got[1], got[2], got[3])
		for lane := range got {
			var want [Rate256]byte
			l.Squeeze(lane, want[:])
			if *got[lane] != want {
				t.Errorf("lane %d is wrong", lane)
			}
		}
	})
}

package main

import (
	"crypto/sha256"
	"fmt"
	"log"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// The program's code starts at textStart. A place is an offset into it, below places.
const textStart, places = 0x400000, 1 << 21

// A trace sums up the addresses of a run. testdata/addresses.c fills one in too.
type trace struct {
	digest, instructions uint64 // of every address in order; they decide the verdict
	last                 uint64 // the place of the latest instruction
	// By instruction, to say where two runs differ: what came after it, and what it touched.
	at     [places]struct{ path, data uint32 }
	result [sha256.Size]byte
	pid    int
}

func mix(digest, address uint64) uint64 {
	digest = (digest ^ address) * 0x9e3779b97f4a7c15
	return digest ^ digest>>32
}

func (t *trace) executes(pc uint64) {
	t.digest = mix(t.digest, pc)
	t.instructions++
	t.at[t.last].path = uint32(mix(uint64(t.at[t.last].path), pc))
	t.last = pc % places
}

func (t *trace) touches(pc, address uint64) {
	t.digest = mix(t.digest, address)
	t.at[pc%places].data = uint32(mix(uint64(t.at[pc%places].data), address))
}

func functionAt(place int) string {
	return strings.TrimSuffix(runtime.FuncForPC(uintptr(textStart+place)).Name(), ".abi0")
}

// compare prints the functions that two traces of op pass through, or those where they differ.
func compare(op operation, traces *[2]trace) {
	first, second := &traces[0], &traces[1]
	found := map[string]bool{}
	if first.digest == second.digest {
		if first.result == second.result {
			log.Fatalf("%s: both secrets gave one result, so nothing was checked", op.name)
		}
		const functionAlignment = 32
		for place := functionAlignment; place < places; place += functionAlignment {
			if first.at[place].path != 0 {
				found["ran "+functionAt(place)] = true
			}
		}
		fmt.Println("checked", op.name, "on", cpu.Current(), "for", first.instructions, "instructions")
	} else {
		found["leak: trace of "+op.name] = true
		for place := range places {
			a, b := first.at[place], second.at[place]
			if a.path != b.path {
				found["leak: branch in "+functionAt(place)] = true
			} else if a.data != b.data {
				found["leak: address in "+functionAt(place)] = true
			}
		}
	}
	fmt.Println(strings.Join(slices.Sorted(maps.Keys(found)), "\n"))
}

//go:build !race && !asan && !msan

// Under these tools crypto/rand moves its buffer to the heap.

package xwing_test

import (
	"testing"

	"github.com/keyrace/keyrace/xwing"
)

func TestExchangeAllocatesNothing(t *testing.T) {
	if testing.CoverMode() != "" {
		t.Skip("coverage counters change what is inlined")
	}
	agreed := false
	allocations := testing.AllocsPerRun(2, func() {
		dk, _ := xwing.GenerateKey()
		ek, _ := xwing.NewEncapsulationKey(dk.EncapsulationKey().Bytes())
		sent, ciphertext := ek.Encapsulate()
		dk, _ = xwing.NewDecapsulationKey(dk.Bytes())
		received, _ := dk.Decapsulate(ciphertext)
		agreed = string(sent) == string(received)
	})
	if allocations != 0 || !agreed {
		t.Errorf("%v allocations, agreed: %v", allocations, agreed)
	}
}

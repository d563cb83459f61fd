package stack

import (
	"crypto/mlkem"
	"runtime"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

//go:noinline
func useFrame[Frame any](keep func(Frame)) {
	var frame Frame
	keep(frame)
}

func TestSizeFollowsTheFrame(t *testing.T) {
	if !measurable() {
		t.Skip("frames are larger in this build")
	}
	small := Size(func() { useFrame(func([10 << 10]byte) {}) })
	large := Size(func() { useFrame(func([40 << 10]byte) {}) })
	if small != 16<<10 || large != 64<<10 {
		t.Errorf("frames of 10 and 40 kB give stacks of %d and %d bytes", small, large)
	}
}

func TestLimitIsNoMoreThanGos(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the limit was taken on amd64")
	}
	ek := testenv.Must(mlkem.GenerateKey768()).EncapsulationKey()
	if size := Size(func() { ek.Encapsulate() }); size < Limit {
		t.Errorf("crypto/mlkem now needs only %d bytes: lower the limit", size)
	}
}

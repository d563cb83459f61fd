package dynlib

import (
	"runtime"
	"strings"
	"testing"
)

type libc struct {
	Length  Func `c:"strlen"`
	Compare Func `c:"memcmp"`
	Copy    Func `c:"memcpy"`
	Reason  Func `c:"strerror"`
}

func openLibc(t testing.TB) (Library, libc) {
	if err := Unavailable(); err != nil {
		t.Skip(err)
	}
	name := "libc.so.6"
	if runtime.GOOS == "darwin" {
		name = "/usr/lib/libSystem.B.dylib"
	}
	library, err := Open(name)
	if err != nil {
		t.Skip("the system's C library has another name: ", err)
	}
	var c libc
	if err := library.Bind(&c); err != nil {
		t.Fatal(err)
	}
	return library, c
}

func TestEachKindOfArgumentAndResult(t *testing.T) {
	library, c := openLibc(t)
	if n := c.Length.Call("seven.."); n != 7 {
		t.Errorf("strlen gave %d", n)
	}
	if sign := c.Compare.Int([]byte("ab"), []byte("ac"), 2); sign >= 0 {
		t.Errorf("memcmp gave %d", sign)
	}
	var to uint32
	c.Copy.Call(Ref(&to), Array([]uint32{0xdeadbeef}), 4)
	if to != 0xdeadbeef {
		t.Errorf("memcpy gave %x", to)
	}
	if text := c.Reason.Call(2); text.Text() == "" || int(c.Length.Call(text)) != len(text.Text()) {
		t.Errorf("strerror gave %q", text.Text())
	}
	if file := library.FileOf("strerror"); !strings.Contains(file, "lib") {
		t.Errorf("strerror is in %q", file)
	}
	var missing struct{ NoSuchFunction Func }
	if err := library.Bind(&missing); err == nil || !strings.Contains(err.Error(), "NoSuchFunction") {
		t.Errorf("binding a missing function: %v", err)
	}
}

// BenchmarkCall gives what a library's row pays for each call.
func BenchmarkCall(b *testing.B) {
	_, c := openLibc(b)
	x, y := make([]byte, 1), make([]byte, 1)
	for b.Loop() {
		c.Compare.Int(x, y, 1)
	}
}

// Fresh memory would cost a row far more than the call itself, in page faults.
func TestACallAllocatesNothing(t *testing.T) {
	_, c := openLibc(t)
	x, y := make([]byte, 1000), make([]byte, 1000)
	if n := testing.AllocsPerRun(100, func() { c.Compare.Int(x, y, len(x)) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

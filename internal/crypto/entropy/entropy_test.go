package entropy

import (
	"encoding/hex"
	"strings"
	"testing"
)

func TestSeededIsSHAKE128(t *testing.T) {
	got := make([]byte, 8)
	if err := Read(Seeded(nil), got); err != nil {
		t.Fatal(err)
	}
	if hex.EncodeToString(got) != "7f9c2ba4e88f827d" {
		t.Errorf("got %x", got)
	}
}

func TestShortSourceIsAnError(t *testing.T) {
	if Read(strings.NewReader("abc"), make([]byte, 4)) == nil {
		t.Error("three bytes filled four")
	}
}

func TestSystemSource(t *testing.T) {
	var a, b [32]byte
	if Read(nil, a[:]) != nil || Read(nil, b[:]) != nil || a == b {
		t.Errorf("two reads gave %x and %x", a, b)
	}
}

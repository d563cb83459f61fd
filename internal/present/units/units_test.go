package units

import "testing"

func TestBar(t *testing.T) {
	for share, want := range map[float64]string{0: "▏", 0.375: "█▌", 1: "████", 7: "████"} {
		if got := Bar(share, 4); got != want {
			t.Errorf("a bar of %v is %q, want %q", share, got, want)
		}
	}
}

package quantity

import "testing"

func TestUnitsFit(t *testing.T) {
	for ns, want := range map[float64]string{
		0: "0 ns", 0.25: "0.250 ns", 9.996: "10.0 ns", 999.4: "999 ns", 999.6: "1.00 µs",
		39_549: "39.5 µs", 7.2e7: "72.0 ms", 4e12: "4000 s",
	} {
		if got := Time(ns); got != want {
			t.Errorf("%v ns reads %q, want %q", ns, got, want)
		}
	}
	for n, want := range map[float64]string{1184: "1184 B", 261_120: "261 kB", 1_357_824: "1.36 MB"} {
		if got := Bytes(n); got != want {
			t.Errorf("%v bytes read %q, want %q", n, got, want)
		}
	}
}

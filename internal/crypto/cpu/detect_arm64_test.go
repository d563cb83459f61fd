//go:build !purego

package cpu

import "testing"

func TestCores(t *testing.T) {
	const arm = 0x41
	for _, c := range []struct {
		name                 string
		got                  hardware
		wideSHA3, freeRotate bool
	}{
		{"Cortex-A72", core(arm, false, false), false, false},
		{"Neoverse V1", core(arm, true, true), false, true},
		{"Kunpeng 920", core(hiSilicon, false, true), false, false},
		{"Apple M1", core(apple, true, true), true, true},
		{"Apple M1 in a machine that hides SHA-3", core(apple, false, true), false, true},
		{"no features to be read", core(unknown, false, false), false, false},
	} {
		if c.got.capped("") != LevelNEON || c.got.wideSHA3 != c.wideSHA3 || c.got.freeRotate != c.freeRotate {
			t.Errorf("%s: %+v", c.name, c.got)
		}
	}
}

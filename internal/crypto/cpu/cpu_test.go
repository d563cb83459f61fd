package cpu

import (
	"slices"
	"testing"
)

func TestOverrideNeverRaisesTheLevel(t *testing.T) {
	old := hardware{levels: []Level{LevelGeneric}}
	haswell := hardware{levels: []Level{LevelGeneric, LevelAVX2}}
	iceLake := hardware{levels: []Level{LevelGeneric, LevelAVX2, LevelAVX512}}
	arm := hardware{levels: []Level{LevelGeneric, LevelNEON}}
	for _, c := range []struct {
		host  hardware
		limit string
		want  Level
	}{
		{iceLake, "", LevelAVX512},
		{iceLake, " AVX2 ", LevelAVX2},
		{iceLake, "generic", LevelGeneric},
		{iceLake, "avx-2", LevelGeneric},
		{iceLake, "neon", LevelGeneric},
		{haswell, "avx512", LevelAVX2},
		{old, "avx2", LevelGeneric},
		{old, "avx512", LevelGeneric},
		{arm, "", LevelNEON},
		{arm, "avx512", LevelGeneric},
	} {
		if got := c.host.capped(c.limit); got != c.want {
			t.Errorf("%v capped at %q: got %s, want %s", c.host.levels, c.limit, got, c.want)
		}
	}
}

func TestUse(t *testing.T) {
	defer Use(Current())
	for _, level := range Supported() {
		Use(level)
		used := Extensions()
		if level == LevelGeneric && len(used) > 0 {
			t.Errorf("the generic level uses %v", used)
		}
		if level != LevelGeneric && !slices.Contains(used, string(level)) {
			t.Errorf("level %s uses only %v", level, used)
		}
	}
}

package doctor

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestNoise(t *testing.T) {
	for want, files := range map[bool]struct{ governor, boost, load, battery string }{
		true:  {"powersave\n", "1\n", "3.20 1.00 0.50 2/300 99\n", "Discharging\n"},
		false: {"performance\n", "0\n", "0.05 1.00 0.50 2/300 99\n", "Full\n"},
	} {
		section := Noise(fstest.MapFS{
			"sys/devices/system/cpu/cpu0/cpufreq/scaling_governor": {Data: []byte(files.governor)},
			"sys/devices/system/cpu/cpufreq/boost":                 {Data: []byte(files.boost)},
			"proc/loadavg":                                         {Data: []byte(files.load)},
			"sys/class/power_supply/BAT0/status":                   {Data: []byte(files.battery)},
		})
		for _, name := range []string{"governor", "turbo", "load", "battery"} {
			if got := slices.ContainsFunc(section.Findings, func(f []string) bool { return f[0] == name }); got != want {
				t.Errorf("%s found: %t, want %t", name, got, want)
			}
		}
	}
}

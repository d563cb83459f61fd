package energy

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/keyrace/keyrace/internal/testenv"
)

// FuzzSysfs checks that whatever a meter's files hold, a power that comes of them is finite.
func FuzzSysfs(f *testing.F) {
	f.Add("package-0-die-1", "262143328850", "5000000", "1000000")
	f.Add("psys", "-1", "9223372036854775807", "-9223372036854775808")
	root := f.TempDir()
	testenv.Fuzz(f, func(t *testing.T, name, span, first, second string) {
		synctest.Test(t, func(t *testing.T) { readTwice(tree{t, root}, name, span, first, second) }) // A retry then waits no time.
	})
}

func readTwice(s tree, name, span, first, second string) {
	show := func(figure string) {
		s.put("class/powercap/intel-rapl:0", "name", name, "energy_uj", figure, "max_energy_range_uj", span)
		s.put("class/hwmon/hwmon0", "name", name, "power1_input", figure)
		s.put("class/power_supply/BAT0", "type", "Battery", "status", "Discharging", "current_now", figure, "voltage_now", span)
	}
	show(first)
	var meters []*Meter
	var before []reading
	for _, kind := range []string{kindPowercap, kindHwmon + ":" + name, kindBattery} {
		if meter, err := (Request{Sysfs: s.root, Meter: kind}).Open(); err == nil {
			defer meter.Close()
			meters, before = append(meters, meter), append(before, testenv.Must(meter.read()))
		}
	}
	show(second)
	for i, meter := range meters {
		if period := meter.period(); period < minPeriod || period > maxPeriod {
			s.Errorf("%s is read every %v", meter.Source, period)
		}
		after, err := meter.read()
		if err != nil {
			continue
		}
		after.at = before[i].at.Add(time.Second)
		power, err := meter.between(before[i], after)
		if watts := power.StartWatts + power.EndWatts; err == nil && (math.IsNaN(watts) || math.IsInf(watts, 0) || meter.counts && watts < 0) {
			s.Errorf("%s gives %+v", meter.Source, power)
		}
	}
}

func FuzzCPUList(f *testing.F) {
	f.Add("0,24-25")
	f.Add("0-65535,0-65535")
	f.Fuzz(func(t *testing.T, text string) {
		// A CPU that came twice would be counted twice.
		if cpus, err := cpuList(text); err == nil && (len(cpus) == 0 || !slices.IsSorted(cpus) || len(cpus) != len(slices.Compact(cpus))) {
			t.Errorf("%q gives a list of %d that is empty, or does not rise", text, len(cpus))
		}
	})
}

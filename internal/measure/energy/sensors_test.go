package energy

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

const acpiFolder = "class/hwmon/hwmon1/device"

func TestASlowSensorDoesNotMixInIdleTime(t *testing.T) {
	const update = 60 * time.Millisecond
	for file, interval := range map[string]string{"power1_average": "power1_average_interval", "energy1_input": "update_interval"} {
		sys := newTree(t)
		sys.put(acpiFolder, "name", "power_meter", interval, 70, file, 0)
		var last time.Time
		var before float64
		results := driveMeter(t, sys, Request{Meter: "hwmon:power_meter"}, func(joules float64) {
			elapsed := time.Since(last)
			if elapsed.Abs() < update {
				return
			}
			value := joules
			if file == "power1_average" {
				value = (joules - before) / elapsed.Abs().Seconds()
			}
			sys.put(acpiFolder, file, int64(value*1e6))
			last, before = time.Now(), joules
		})
		for i, want := range []float64{0.3, 1} {
			if e := results.Results[i].Energy; e == nil || !near(e.Joules, want, 0.005) || !near(*e.IdleWatts, 5, 0.005) {
				t.Errorf("%s: got %+v, want %v J; %v", file, e, want, results.Warnings)
			}
		}
	}
}

func TestWindowsTooShortForASensorGiveNoFigure(t *testing.T) {
	sys := newTree(t)
	sys.put("class/hwmon/hwmon0", "name", "ina226", "power1_input", 7_000_000, "update_interval", 2253)
	results := driveMeter(t, sys, Request{Meter: "hwmon:ina226"}, func(float64) {})
	if e := results.Results[0].Energy; e != nil || !strings.Contains(fmt.Sprint(results.Warnings), "under 9.012s") {
		t.Errorf("got %+v and %v", e, results.Warnings)
	}
}

func TestUselessSensorsAreRefused(t *testing.T) {
	for want, files := range map[string][]any{
		"too slow":         {"power1_average", 100_000_000, "power1_average_interval", 300_000},
		"no machine draws": {"power1_average", int64(4294967295000)},
	} {
		sys := newTree(t)
		sys.put(acpiFolder, append(files, "name", "power_meter")...)
		if _, err := (Request{Sysfs: sys.root, Meter: "hwmon:power_meter"}).Open(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPerfCountsEachPackageOnce(t *testing.T) {
	for vendor, want := range map[string][]int{"0002": {0, 16}, "0009": {0, 16}, "0000": {0, 8, 16, 24}} {
		sys := newTree(t)
		sys.put("devices/system/cpu", "modalias", "cpu:type:x86,ven"+vendor+"fam0019mod0011:feature:,0000")
		dies := []int{0, 8, 16, 24}
		for _, cpu := range dies {
			sys.put(fmt.Sprintf("devices/system/cpu/cpu%d/topology", cpu), "physical_package_id", cpu/16)
		}
		if got := (Request{Sysfs: sys.root}).onePerCounter(dies); !slices.Equal(got, want) {
			t.Errorf("vendor %s: got the CPUs %v, want %v", vendor, got, want)
		}
	}
}

func TestPsysIsCountedOnce(t *testing.T) {
	sys := newTree(t)
	sys.put("class/powercap/intel-rapl:2", "name", "psys", "energy_uj", 0)
	sys.put("class/powercap/intel-rapl:3", "name", "psys-1", "energy_uj", 0)
	meter, err := Request{Sysfs: sys.root}.Open()
	if err != nil {
		t.Fatal(err)
	}
	before := reading{at: raceStart, values: []float64{0, 0}}
	for _, counts := range [][]float64{{0, 7}, {7, 0}, {7, 7}} {
		span, err := meter.between(before, reading{at: raceStart.Add(time.Second), values: counts})
		if span.EndWatts != 7 || err != nil {
			t.Errorf("%v: got %v W, %v", counts, span.EndWatts, err)
		}
	}
}

func TestAStepIsDroppedIfTheCounterMayHaveWrappedTwice(t *testing.T) {
	before := reading{at: raceStart, values: []float64{1}}
	after := reading{at: raceStart.Add(2 * time.Second), values: []float64{9}}
	for counterRange, wantDropped := range map[float64]bool{20: true, 65536: false} {
		meter := &Meter{counts: true, sensors: []sensor{{wrapsAt: counterRange}}}
		_, err := meter.between(before, after)
		if (err != nil) != wantDropped {
			t.Errorf("with a range of %v J, got %v", counterRange, err)
		}
	}
}

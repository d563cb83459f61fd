package energy

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

// A tree is a fake /sys.
type tree struct {
	*testing.T
	root string
}

func newTree(t *testing.T) tree { return tree{t, t.TempDir()} }

// put writes files in a folder, given as pairs of a name and a value.
func (s tree) put(folder string, pairs ...any) {
	s.Helper()
	folder = filepath.Join(s.root, folder)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		s.Skip("this system cannot name folders as sysfs does:", err)
	}
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if err := os.WriteFile(filepath.Join(folder, pairs[0].(string)), fmt.Appendln(nil, pairs[1]), 0o600); err != nil {
			s.Fatal(err)
		}
	}
}

func (s tree) zone(id, name string, microjoules int64) {
	s.put("class/powercap/"+id, "name", name, "energy_uj", microjoules, "max_energy_range_uj", int64(262143328850))
}

func (s tree) open(r Request) *Meter {
	s.Helper()
	r.Sysfs = s.root
	meter, err := r.Open()
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(meter.Close)
	return meter
}

// joulesOver returns what a meter counts in one second, in which change happens.
func joulesOver(meter *Meter, change func()) (float64, error) {
	before, errBefore := meter.read()
	change()
	after, errAfter := meter.read()
	if err := errors.Join(errBefore, errAfter); err != nil {
		return 0, err
	}
	after.at = before.at.Add(time.Second)
	span, err := meter.between(before, after)
	return span.Joules(span.Start, span.End), err
}

func near(got, want, share float64) bool { return math.Abs(got-want) <= share*want }

func TestCounterSteps(t *testing.T) {
	for _, test := range []struct {
		span, after any
		fault       string
	}{
		{int64(262143328850), 671150, ""},
		{"", 671150, "range is unknown"},
		{int64(262143328850), int64(99e9), "reset"},
		{int64(262143328850), "", "no number"},
	} {
		sys := newTree(t)
		sys.put("class/powercap/intel-rapl:0", "name", "package-0", "energy_uj", int64(262143000000), "max_energy_range_uj", test.span)
		joules, err := joulesOver(sys.open(Request{}), func() { sys.put("class/powercap/intel-rapl:0", "energy_uj", test.after) })
		if test.fault == "" && (err != nil || !near(joules, 1, 1e-6)) || test.fault != "" && !strings.Contains(fmt.Sprint(err), test.fault) {
			t.Errorf("%v: got %v J, %v", test, joules, err)
		}
	}
}

func TestNothingIsCountedTwice(t *testing.T) {
	// Each zone starts at a count of its own, but for the die that mirrors another.
	zones := []struct {
		id, name      string
		start, joules int64
	}{
		{"intel-rapl:0", "psys", 0, 1},
		{"intel-rapl:1", "package-0-die-0", 100, 2},
		{"intel-rapl:1:0", "uncore", 200, 4},
		{"intel-rapl:1:1", "dram", 300, 8},
		{"intel-rapl:2", "package-0-die-1", 100, 2},
		{"intel-rapl:3", "package-1-die-0", 400, 16},
		{"intel-rapl:4", "package-1-die-1", 500, 32},
		{"intel-rapl-mmio:0", "package-0", 600, 64},
	}
	for domain, want := range map[powerlog.Domain]float64{"": 50, powerlog.DRAM: 8, powerlog.GPU: 4, powerlog.System: 1} {
		sys := newTree(t)
		set := func(seconds int64) {
			for _, z := range zones {
				sys.zone(z.id, z.name, (z.start+seconds*z.joules)*1e6)
			}
		}
		set(0)
		if joules, err := joulesOver(sys.open(Request{Domain: domain}), func() { set(1) }); err != nil || !near(joules, want, 1e-6) {
			t.Errorf("domain %q: got %v J, %v; want %v J", domain, joules, err, want)
		}
	}
}

func TestMetersAreTriedInOrder(t *testing.T) {
	sys := newTree(t)
	sys.put("class/hwmon/hwmon3", "name", "ina226", "power1_input", 7_000_000, "energy1_input", 5)
	sys.put("class/power_supply/BAT0", "type", "Battery", "status", "Charging", "current_now", -500_000, "voltage_now", 12_000_000)
	sys.put("class/power_supply/mouse", "type", "Battery", "scope", "Device", "status", "Discharging", "power_now", 1_000_000)
	sys.put("class/powercap/intel-rapl:0")
	_, err := Request{Sysfs: sys.root}.Open()
	for _, want := range []string{"container", "hwmon:ina226/energy1, hwmon:ina226/power1", "unplug"} {
		if _, absent := errors.AsType[Absent](err); !absent || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	expect := func(r Request, source string, watts float64) {
		t.Helper()
		meter := sys.open(r)
		if joules, err := joulesOver(meter, func() {}); meter.Source != source || err != nil || !near(joules, watts, 1e-6) {
			t.Errorf("got %v W from %s, %v; want %v W from %s", joules, meter.Source, err, watts, source)
		}
	}
	sys.put("class/power_supply/BAT0", "status", "Discharging")
	expect(Request{}, "battery, system", 6)
	sys.put("class/power_supply/BAT1", "type", "Battery", "status", "Discharging", "power_now", 3_000_000)
	expect(Request{}, "battery, system", 9)
	sys.zone("intel-rapl-mmio:0", "package-0", 5)
	expect(Request{}, "powercap, package", 0)
	expect(Request{Meter: "hwmon:INA226/power1"}, "hwmon ina226/power1, system", 7)
	expect(Request{Meter: "hwmon:ina226/energy1", Domain: powerlog.GPU}, "hwmon ina226/energy1, gpu", 0)
}

func TestSensorWithNoNameIsNotTakenUnasked(t *testing.T) {
	sys := newTree(t)
	sys.put("class/hwmon/hwmon0", "power1_input", 7_000_000)
	if meter, err := (Request{Sysfs: sys.root}).Open(); err == nil {
		t.Errorf("took %s", meter.Source)
	}
}

// The kernel's software clock stands in for a power event: it counts nanoseconds.
func TestPerfEvent(t *testing.T) {
	const watts = 40
	sys := newTree(t)
	sys.put("bus/event_source/devices/power", "type", 1, "cpumask", 0)
	sys.put("bus/event_source/devices/power/events", "energy-pkg", "event=0x00", "energy-pkg.scale", watts*1e-9)
	probe, err := openEvent(1, 0, 0, 1)
	if err != nil {
		t.Skip("perf events cannot be opened here:", err)
	}
	probe.close()
	read := sys.open(Request{}).sensors[0].read
	outer := time.Now()
	before, errBefore := read()
	inner := time.Now()
	time.Sleep(20 * time.Millisecond)
	least := time.Since(inner)
	after, errAfter := read()
	seconds, most := (after-before)/watts, time.Since(outer)
	if errors.Join(errBefore, errAfter) != nil || seconds < 0.9*least.Seconds() || seconds > 1.1*most.Seconds() {
		t.Errorf("counted %v s in %v to %v: %v, %v", seconds, least, most, errBefore, errAfter)
	}
}

// drive races ops of 10 ms at 30 W and 20 ms at 50 W, on a machine that idles at
// 5 W, in a bubble where time is exact. show puts the joules so far in the tree.
func drive(t *testing.T, sys tree, show func(joules float64)) *bench.Results {
	return driveMeter(t, sys, Request{}, show)
}

func driveMeter(t *testing.T, sys tree, request Request, show func(joules float64)) (results *bench.Results) {
	if testing.Short() {
		t.Skip("it writes thousands of files")
	}
	show(0)
	synctest.Test(t, func(t *testing.T) {
		meter := sys.open(request)
		joules, watts, since := 0.0, 5.0, time.Now()
		turn := make(chan struct{}, 1)
		// draw adds up the joules so far. It then changes the power to next, or shows them if next is 0.
		draw := func(next float64) {
			turn <- struct{}{}
			defer func() { <-turn }()
			joules += watts * time.Since(since).Seconds()
			since = time.Now()
			if next > 0 {
				watts = next
			} else {
				show(joules)
			}
		}
		for i, s := range meter.sensors {
			meter.sensors[i].read = func() (float64, error) {
				draw(0)
				return s.read()
			}
		}
		op := func(name string, length time.Duration, watts float64) bench.Op {
			run := func() error {
				draw(watts)
				time.Sleep(length)
				draw(5)
				return nil
			}
			return bench.Op{Name: name, Prepare: func() (func() error, error) { return run, nil }}
		}
		recorder := meter.Record()
		var err error
		results, err = bench.Run(context.Background(), []bench.Implementation{{
			Scheme: bench.Scheme{Name: "fake"}, Name: "fake",
			Ops: []bench.Op{op("light", 10*time.Millisecond, 30), op("heavy", 20*time.Millisecond, 50)},
		}}, bench.Options{Time: time.Millisecond, Rounds: 1, Windows: 2 * time.Second, OnEdge: recorder.Read, Clock: time.Now})
		recorder.Stop(results)
		if err != nil {
			t.Fatal(err)
		}
	})
	return results
}

func TestEveryWrapInAWindowIsCounted(t *testing.T) {
	const span = 4 // A window has 18 J or 30 J.
	sys := newTree(t)
	results := drive(t, sys, func(joules float64) {
		sys.put("class/powercap/intel-rapl:0", "name", "package-0", "max_energy_range_uj", span*1_000_000,
			"energy_uj", int64(math.Mod(joules, span)*1e6))
	})
	for i, want := range [][2]float64{{0.3, 30}, {1, 50}} {
		e := results.Results[i].Energy
		if e == nil || !near(e.Joules, want[0], 1e-4) || !near(*e.Watts, want[1], 1e-4) || !near(*e.IdleWatts, 5, 1e-4) ||
			*e.Low > e.Joules || *e.High < e.Joules || e.Estimate || e.Source != "powercap, package" {
			t.Errorf("got %+v, want %v; %v", e, want, results.Warnings)
		}
	}
}

func TestAFaultyCounterGivesNoFigure(t *testing.T) {
	for want, show := range map[string]func(sys tree, joules float64){
		"range is unknown": func(sys tree, joules float64) {
			sys.put("class/powercap/intel-rapl:0", "name", "package-0", "energy_uj", int64(math.Mod(joules, 0.7)*1e6))
		},
		"read zero": func(sys tree, _ float64) { sys.zone("intel-rapl:0", "package-0", 77) },
		"permissions": func(sys tree, joules float64) {
			if joules == 0 {
				sys.zone("intel-rapl:0", "package-0", 0)
			} else {
				_ = os.Remove(filepath.Join(sys.root, "class/powercap/intel-rapl:0/energy_uj"))
			}
		},
	} {
		sys := newTree(t)
		results := drive(t, sys, func(joules float64) { show(sys, joules) })
		if results.Results[0].Energy != nil || results.Results[1].Energy != nil || !strings.Contains(strings.Join(results.Warnings, ""), want) {
			t.Errorf("got %+v and %q, want no figure and %q", results.Results[0].Energy, results.Warnings, want)
		}
	}
}

func TestAGaugeIsIntegrated(t *testing.T) {
	sys := newTree(t)
	sys.put("class/hwmon/hwmon0", "name", "ina226", "power1_input", 8_000_000)
	results := driveMeter(t, sys, Request{Meter: "hwmon:ina226"}, func(float64) {})
	if e := results.Results[1].Energy; e == nil || !near(e.Joules, 0.16, 1e-4) {
		t.Errorf("got %+v and %q", e, results.Warnings)
	}
}

func TestABatteryGivesNoFigureInShortWindows(t *testing.T) {
	sys := newTree(t)
	sys.put("class/power_supply/BAT0", "type", "Battery", "status", "Discharging", "power_now", 8_000_000)
	results := drive(t, sys, func(float64) {})
	if e := results.Results[1].Energy; e != nil || !strings.Contains(strings.Join(results.Warnings, ""), "slow") {
		t.Errorf("got %+v and %q", e, results.Warnings)
	}
}

package energy

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

var raceStart = time.Date(2025, 2, 1, 23, 59, 45, 0, time.FixedZone("", -5*3600))

func window(from, to float64, ops int64) bench.Window {
	at := func(seconds float64) time.Time { return raceStart.Add(time.Duration(seconds * 1e9)) }
	return bench.Window{Start: at(from), End: at(to), Ops: ops}
}

// race passes midnight in its first window.
func race() *bench.Results {
	return &bench.Results{
		Method:         bench.Method{Started: raceStart, Idle: []bench.Window{window(1, 9, 0)}},
		WarningDetails: []bench.Warning{{Kind: bench.WarnOther, Text: "kept"}, {Kind: bench.WarnEnergy, Text: "stale"}},
		Results: []*bench.Result{
			{ID: "a", Windows: []bench.Window{window(10.25, 20.25, 100), window(40, 50, 100)}},
			{ID: "b", Windows: []bench.Window{window(25, 35, 10)}},
		},
	}
}

// ramp logs as many watts as the race has run seconds.
func ramp(layout string, from, to, step float64) Log {
	log := "time,watts\n"
	for s := from; s <= to; s += step {
		stamp := window(s, s, 0).Start.Format(layout)
		if layout == "" {
			stamp = fmt.Sprint(s - from)
		}
		log += fmt.Sprintf("%s,%v\n", stamp, s)
	}
	return Log{Reader: strings.NewReader(log), Name: "ramp.csv"}
}

func TestAWindowUsesTheSamplesInsideIt(t *testing.T) {
	stopwatch := ramp("", 0.5, 60, 0.5)
	stopwatch.Offset, stopwatch.Placed = time.Second/2, true
	for _, log := range []Log{ramp("15:04:05.0", 0, 60, 0.5), ramp("1/2/06 15:04:05.0", 0, 60, 0.5), stopwatch} {
		results := race()
		if err := log.LayOver(results); err != nil {
			t.Fatal(err)
		}
		a, b := results.Results[0].Energy, results.Results[1].Energy
		if !near(a.Joules, (155+452.5)/200, 1e-6) || !near(b.Joules, 30.25, 1e-6) || !near(*b.IdleWatts, 5.25, 1e-6) ||
			a.Low == nil || b.Low != nil || a.Source != "CSV log ramp.csv, system" || fmt.Sprint(results.Warnings) != "[kept]" {
			t.Errorf("got %+v, %+v, %q", a, b, results.Warnings)
		}
	}
}

func TestTurbostatIsRightInShortWindows(t *testing.T) {
	results := &bench.Results{Results: []*bench.Result{{Windows: []bench.Window{window(1.5, 4.5, 3)}}}}
	log := "Time_Of_Day_Seconds\tPkgWatt\n"
	for i, watts := range []int{10, 10, 30, 50, 50, 30, 10} {
		log += fmt.Sprintf("%d.000000\t%d\n", raceStart.Unix()+int64(i), watts)
	}
	if err := (Log{Reader: strings.NewReader(log)}).LayOver(results); err != nil || !near(results.Results[0].Energy.Joules, 50, 1e-6) {
		t.Errorf("got %+v, %v", results.Results[0].Energy, err)
	}
}

func TestALogSparesTheRowsThatItMisses(t *testing.T) {
	results := race()
	a, b := results.Results[0], results.Results[1]
	measured := &bench.Energy{Joules: 1}
	b.Energy, b.Windows[0].Joules = measured, new(10.0)
	if err := ramp(time.RFC3339, 0, 60, 5).LayOver(results); !strings.Contains(fmt.Sprint(err), "3 of 3 windows hold too few") {
		t.Errorf("a sparse log gives %v", err)
	}
	err := ramp(time.RFC3339Nano, 0, 30, 0.5).LayOver(results)
	if err != nil || a.Energy == nil || b.Energy != measured || b.Windows[0].Joules == nil ||
		!strings.Contains(fmt.Sprint(results.Warnings), "2 of 3 windows are not covered") {
		t.Errorf("got %+v, %+v, %q, %v", a.Energy, b.Energy, results.Warnings, err)
	}
}

func TestLogsThatCannotBeLaid(t *testing.T) {
	cores := ramp(time.RFC3339, 0, 60, 1)
	cores.Domain = powerlog.Cores
	for want, log := range map[string]Log{
		"does not overlap the run: it goes from 2025-02-02 00:59:45": ramp(time.DateTime, 3600, 3660, 1),
		"no time of day":                     ramp("", 0, 60, 1),
		"no domain cores; it has [system]":   cores,
		"power of system is zero throughout": {Reader: strings.NewReader("time,watts\n23:59:00,0\n00:01:00,0\n")},
	} {
		if err := log.LayOver(race()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCheckWindows(t *testing.T) {
	for want, windows := range map[string][]bench.Window{
		"<nil>": {window(0, 1, 1), window(1, 2, 1)}, "--energy": nil,
		"overlaps": {window(0, 2, 1), window(1, 3, 1)}, "ends before": {window(2, 1, 1)},
	} {
		if err := CheckWindows(&bench.Results{Results: []*bench.Result{{Windows: windows}}}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestIntervalIsStudents(t *testing.T) {
	row := new(bench.Result)
	for _, joules := range []float64{1, 2, 4} {
		row.Windows = append(row.Windows, bench.Window{Ops: 1, Joules: &joules})
	}
	// The logarithms have a deviation of ln 2, and t is 4.3027: 2^(4.3027/√3) = 5.595.
	if e, ok := PerOp(row); !ok || !near(e.Value, 7.0/3, 1e-9) || !near(*e.High/e.Value, 5.595, 1e-3) || !near(e.Value / *e.Low, 5.595, 1e-3) {
		t.Errorf("got %v from %v to %v", e.Value, *e.Low, *e.High)
	}
}

func TestAssumeSharesPowerAmongThreadsAndSparesMeasurements(t *testing.T) {
	timing, measured := &bench.Timing{Median: 1e6}, &bench.Energy{Joules: 7}
	rows := []*bench.Result{{NS: timing, Threads: 4}, {NS: timing, Threads: 1, Energy: measured}, {Error: "failed"}}
	Assume(&bench.Results{Results: rows}, 20)
	if e := rows[0].Energy; !near(e.Joules, 0.005, 1e-9) || !e.Estimate || rows[1].Energy != measured || rows[2].Energy != nil {
		t.Errorf("got %+v, %+v, %+v", e, rows[1].Energy, rows[2].Energy)
	}
}

func TestAnOpIsNotChargedForOtherProgramsTime(t *testing.T) {
	row := &bench.Result{Windows: []bench.Window{{Ops: 100, Joules: new(10.0), CPUShare: new(0.25)}}}
	if got, ok := PerOp(row); !ok || !near(got.Value, 0.025, 1e-9) {
		t.Errorf("got %v J, want a quarter of 0.1 J", got.Value)
	}
}

//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func resultsOf(t *testing.T, args ...string) *bench.Results {
	t.Helper()
	cmd := exec.Command("keyrace", append(args, "--format", "json")...)
	cmd.Stderr = t.Output()
	text, err := cmd.Output()
	must(t, err)
	results := new(bench.Results)
	must(t, json.Unmarshal(text, results))
	return results
}

// A counter is a powercap zone that draws a steady power. Its energy_uj is a named
// pipe, so each reading is worked out when it is asked for, however busy the machine is.
type counter struct {
	path    string
	mutex   sync.Mutex
	served  []time.Time
	stopped bool
}

const (
	counterWatts = 50
	counterWraps = 400 * time.Millisecond
)

func (c *counter) serve(t *testing.T) {
	for start, stopped := time.Now(), false; !stopped; {
		pipe, err := os.OpenFile(c.path, os.O_WRONLY, 0)
		if err == nil {
			err = syscall.Mkfifo(c.path+".next", 0o600)
		}
		if err == nil {
			err = os.Rename(c.path+".next", c.path) // The next reader gets a pipe of its own.
		}
		if err != nil {
			t.Error(err)
			return
		}
		c.mutex.Lock()
		now := time.Now()
		c.served = append(c.served, now)
		stopped = c.stopped
		c.mutex.Unlock()
		fmt.Fprintln(pipe, counterWatts*(now.Sub(start)%counterWraps).Microseconds())
		pipe.Close()
	}
}

// raceOnCounter returns the results of a race, and when the counter was read.
func raceOnCounter(t *testing.T) (*bench.Results, []time.Time) {
	root := t.TempDir()
	zone := filepath.Join(root, "class", "powercap", "intel-rapl:0")
	c := &counter{path: filepath.Join(zone, "energy_uj")}
	must(t, os.MkdirAll(zone, 0o700))
	must(t, os.WriteFile(filepath.Join(zone, "name"), []byte("package-0\n"), 0o600))
	must(t, os.WriteFile(filepath.Join(zone, "max_energy_range_uj"), fmt.Appendln(nil, counterWatts*counterWraps.Microseconds()), 0o600))
	must(t, syscall.Mkfifo(c.path, 0o600))
	var serving sync.WaitGroup
	serving.Go(func() { c.serve(t) })
	results := resultsOf(t, "run", "x25519", "--impl", "go", "--op", "keygen", "--energy", "--time", "1500ms", "--sysfs", root)
	c.mutex.Lock()
	c.stopped = true
	c.mutex.Unlock()
	_, err := os.ReadFile(c.path)
	must(t, err)
	serving.Wait()
	return results, c.served
}

// delays returns the share of the windows' time by which readings came before the
// edges that they stand for. stalled says that two were half a wrap apart, after
// which no program can be right. Both come of a busy machine.
func delays(windows []bench.Window, served []time.Time) (share float64, stalled bool) {
	var late, all time.Duration
	for _, w := range windows {
		first, _ := slices.BinarySearchFunc(served, w.Start, time.Time.Compare)
		last, _ := slices.BinarySearchFunc(served, w.End, time.Time.Compare)
		late += w.Start.Sub(served[first-1]) + w.End.Sub(served[last-1])
		all += w.End.Sub(w.Start)
		for i := first; i <= last; i++ {
			stalled = stalled || served[i].Sub(served[i-1]) > counterWraps/2
		}
	}
	return late.Seconds() / all.Seconds(), stalled
}

// expectEnergy checks a row against the power that the test drew: to within 2 %, and
// what the machine's delays explain.
func expectEnergy(t *testing.T, row *bench.Result, watts, delay float64) {
	t.Helper()
	var joules, ops float64
	for _, w := range row.Windows {
		joules += watts * w.End.Sub(w.Start).Seconds()
		ops += float64(w.Ops) / *cmp.Or(w.CPUShare, new(1.0))
	}
	if row.Energy != nil {
		t.Logf("%s: off by %.3f %%", row.ID, 100*(row.Energy.Joules*ops/joules-1))
	}
	if e := row.Energy; e == nil || e.Estimate || math.Abs(e.Joules*ops/joules-1) > 0.02+delay || math.Abs(*e.Watts/watts-1) > 0.02+delay {
		t.Errorf("%s: got %+v, want %v J at %v W", row.ID, e, joules/ops, watts)
	}
}

func TestEnergyFromACounterThatWraps(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	for range 20 {
		results, served := raceOnCounter(t)
		row := results.Results[0]
		if delay, stalled := delays(row.Windows, served); !stalled {
			t.Logf("delays: %.2f %%", 100*delay)
			expectEnergy(t, row, counterWatts, delay)
			if len(row.Windows) != 3 || row.Energy != nil && row.Energy.Low == nil {
				t.Errorf("got %d windows and %+v", len(row.Windows), row.Energy)
			}
			return
		}
	}
	t.Error("the counter was never read on time")
}

// layGeneratedLog logs the power that watts gives for each row in its windows, and
// 4 W in between, as a meter with no date would, and lays that over the results.
func layGeneratedLog(t *testing.T, results *bench.Results, watts func(*bench.Result) float64) *bench.Results {
	const step = 500 * time.Microsecond
	start, idle := results.Method.Idle[0].Start, results.Method.Idle
	powers := slices.Repeat([]float64{4}, int(idle[len(idle)-1].End.Sub(start)/step)+2)
	for _, row := range results.Results {
		for _, w := range row.Windows {
			for i := w.Start.Sub(start)/step + 1; i <= w.End.Sub(start)/step; i++ {
				powers[i] = watts(row)
			}
		}
	}
	log := []string{"Time;Power (mW)"}
	for i, power := range powers {
		log = append(log, fmt.Sprintf("%s;%v", start.Add(time.Duration(i)*step).Format("15:04:05,000000"), 1000*power))
	}
	saved, err := json.Marshal(results)
	must(t, err)
	logPath, resultsPath := filepath.Join(t.TempDir(), "log.csv"), filepath.Join(t.TempDir(), "race.json")
	must(t, os.WriteFile(logPath, []byte(strings.Join(log, "\r\n")), 0o600))
	must(t, os.WriteFile(resultsPath, saved, 0o600))
	return resultsOf(t, "energy", logPath, "--results", resultsPath)
}

func TestEnergyFromALogOverARealRace(t *testing.T) {
	t.Parallel()
	results := resultsOf(t, "run", "x25519", "--impl", "go", "--op", "keygen,decaps", "--energy", "--time", "200ms", "--sysfs", t.TempDir())
	if results.Results[0].Energy != nil || !strings.Contains(strings.Join(results.Warnings, ""), "no meter") {
		t.Fatalf("without a meter, got %+v and %q", results.Results[0].Energy, results.Warnings)
	}
	watts := func(row *bench.Result) float64 { return map[string]float64{"keygen": 20, "decaps": 35}[row.Op] }
	laid := layGeneratedLog(t, results, watts)
	for _, row := range laid.Results {
		expectEnergy(t, row, watts(row), 0)
		if row.Energy != nil && math.Abs(*row.Energy.IdleWatts/4-1) > 0.1 {
			t.Errorf("idle power is %v W, want 4", *row.Energy.IdleWatts)
		}
	}
	if len(laid.Results) != 2 || strings.Contains(strings.Join(laid.Warnings, ""), "no meter") {
		t.Errorf("got %d rows and %q", len(laid.Results), laid.Warnings)
	}
}

func TestALogDecidesAStudysClaims(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	verdicts := func(r *bench.Results, about string) (list []bench.Verdict) {
		for _, claim := range r.Study.Claims {
			if strings.Contains(claim.Text, about) {
				list = append(list, claim.Verdict)
			}
		}
		return list
	}
	// That is the least time that gives each row two windows, and so an interval.
	results := resultsOf(t, "study", "curve-energy", "--op", "add", "--time", "200ms", "--rounds", "2", "--sysfs", t.TempDir())
	if got := verdicts(results, "power"); len(results.Results) != 8 || !slices.Equal(got, []bench.Verdict{bench.NotMeasurable}) {
		t.Fatalf("without a meter, got %d rows and %v", len(results.Results), got)
	}
	laid := layGeneratedLog(t, results, func(row *bench.Result) float64 {
		if row.Variant == "affine" {
			return 20
		}
		return map[string]float64{"p-256": 10, "p-384": 40, "c-503": 10, "c-751": 40}[row.Scheme]
	})
	want := slices.Repeat([]bench.Verdict{bench.Holds, bench.DoesNotHold}, 2)
	if got := verdicts(laid, "add on"); !slices.Equal(got[4:], want) || slices.Contains(got, bench.NotMeasurable) {
		t.Errorf("with a log, got %v for energy and then power", got)
	}
}

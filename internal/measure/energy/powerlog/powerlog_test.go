package powerlog

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/internal/testenv"
)

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// totals words a log's figures as "domain seconds joules", or its error.
func totals(log string, options Options) string {
	summary, err := Read(strings.NewReader(log), options)
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, d := range summary.Domains {
		joules := "null"
		if d.Joules != nil {
			joules = fmt.Sprintf("%.5g", *d.Joules)
		}
		parts = append(parts, fmt.Sprintf("%s %.5g %s", d.Name, d.Seconds, joules))
	}
	return strings.Join(parts, ", ")
}

func TestRealLogs(t *testing.T) {
	expected := testenv.Shared(t, "samples/power-logs/EXPECTED.csv")
	rows, err := csv.NewReader(strings.NewReader(readFile(t, expected))).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatal(len(rows), err)
	}
	for _, row := range rows[1:] {
		log := readFile(t, filepath.Join(filepath.Dir(expected), row[0]))
		// Only the log with no times may use the interval.
		summary, err := Read(strings.NewReader(log), Options{Interval: time.Minute})
		if err != nil {
			t.Fatal(row[0], err)
		}
		var seconds, joules float64
		for _, d := range summary.Domains {
			if string(d.Name) == row[1] && d.Joules != nil {
				seconds, joules = d.Seconds, *d.Joules
			}
		}
		if math.Abs(seconds-parseDigits(row[2])) > 0.001 || math.Abs(joules-parseDigits(row[3])) > 1e-5*joules {
			t.Errorf("%v: got %v s and %v J", row[:4], seconds, joules)
		}
	}
}

func TestEachToolsLog(t *testing.T) {
	for name, want := range map[string]string{
		"gadget.csv":       "package 2 44, cores 2 16, gpu 2 null",
		"hwinfo.csv":       "package 3 65, system 3 125",
		"turbostat.txt":    "package 3 80, cores 3 17",
		"powermetrics.txt": "package 1.5 4, cores 1.5 3, gpu 1.5 1",
	} {
		log := readFile(t, filepath.Join("testdata", name))
		unix := strings.ReplaceAll(log, "\r", "")
		for form, text := range map[string]string{
			"as it is": log,
			"CRLF":     "\ufeff" + strings.ReplaceAll(unix, "\n", "\r\n"),
			"CR":       strings.ReplaceAll(unix, "\n", "\r"),
			"titled":   "Power log, Monday\n\n" + log,
			"European": strings.NewReplacer(",", ";", "\t", ";", ".0", ",0", ".5", ",5", ".9", ",9").Replace(log),
		} {
			if got := totals(text, Options{}); got != want {
				t.Errorf("%s, %s: got %s, want %s", name, form, got, want)
			}
		}
	}
}

func TestTurbostatsOtherLayouts(t *testing.T) {
	for log, want := range map[string]string{
		"Busy%\tPkgWatt\n1\t10\n1\t20\n":                                     "package 10 150",
		"Core  CPU  Pkg_J\n-  -  10\n0  0  10\nCore  CPU  Pkg_J\n-  -  20\n": "package 10 30",
		"2.5 sec\nCPU\tPkgWatt\n-\t10\n0\t10\n":                              "package 2.5 25",
		"Time_Of_Day_Seconds\tPkg_J\n1700000000\t9\n1700000002\t7\n":         "package 2 7",
		"Time_Of_Day_Seconds\tPkgWatt\n1700000000\t9\n1699999999.9\t9\n" +
			"Time_Of_Day_Seconds\tPkgWatt\n1700000002\t7\n1700000001.9\t7\n": "package 2 14",
	} {
		if got := totals(log, Options{Interval: 5 * time.Second}); got != want {
			t.Errorf("%q: got %s, want %s", log, got, want)
		}
	}
}

// Each log has 1000 W, then 2000 W a second later, then 1500.5 W two seconds after that.
func TestFormsOfAPlainLog(t *testing.T) {
	const want = "system 3 5000.5"
	for _, log := range []string{
		"time,watts\n0,1000\n1,2000\n3,1500.5\n",
		"TIME;WATTS\r\n0;1000\r\n1;2000\r\n3;1500,5",
		"sep=;\nPower log\nDate;Operator\n2025-02-01;Kim\n\nZeit;Leistung [W]\n;\n0,0;1.000,0\n\n1,0;2.000,0\n3,0;1.500,5\nTotal;4500\n",
		"t\tPower\n0\t1 000\n1\t2 000\n3\t1 500,5\n",
		"time,power\n0,\"1,000.0\"\n1,\"2,000\"\n3,\"1,500.5\"\n",
		"time,power\n\"0,0\",\"1000,000\"\n1,\"2000\"\n3,\"1500,500\"\n",
		` "Power (kW)" , "Elapsed (ms)" ` + "\n1,0\n2,1000\n1.5005,3000\nInterrupted, exiting, now\n",
		"timeMs,power_mW\n1738367999000,1e6\n1738368000000,2e6\n1738368002000,1500500\n",
		"Measurement time (hh:mm:ss),Power (mW) on rail 1\n1:00:00,1e6\n1:00:01,2e6\n1:00:03,1500500\n",
		"Time,Power m W\n0,1e6\n1,2e6\n3,1500500\n",
		"time,power\nms,kW\n0,1\n1000,2\n3000,1.5005\n",
		"time,power\n0 s,1 kW\n1 s,2000W\n2,n/a\n2.5,NaN\n2.7,\n3 s,1500.5 W\n",
		"S,T,Apparent Consumption/W,Actual Consumption/W,Power Factor\n9,0,5,1000,1\n8,1,5,2000,1\n7,3,5,1500.5,1\n",
		"Time_Seconds,Voltage (V),Current (mA)\n0,50,20000\n1,50,40000\n3,50,30010\n",
		",time,Board [W],note\n0,0,1000,\"two\nlines, 5\"\"\"\n1,1,2000,5\" fan\n2,3,1500.5\n3,4,\"1",
		"\xff\xfet\x00,\x00W\x00\n\x00" + strings.Join(strings.Split("0,1000\n1,2000\n3,1500.5\n", ""), "\x00") + "\x00",
	} {
		if got := totals(log, Options{}); got != want {
			t.Errorf("%q: got %s", log, got)
		}
	}
}

// Each log starts a second before 2 February 2025 in the run's zone.
func TestSpellingsOfTime(t *testing.T) {
	midnight := time.Date(2025, 2, 2, 0, 0, 0, 0, time.FixedZone("", 2*3600))
	for _, stamps := range [][2]string{
		{"2025-02-01T23:59:59.000", "2025-02-02T00:00:01.000"},
		{"2025-02-01t21:59:59z", "2025-02-01t22:00:01z"},
		{"2025-02-01 16:29:59-05:30", "2025-02-01 22:00:01 UTC"},
		{"20250201T235959", "20250202T000001"},
		{"2025/2/1 23:59:59,0", "2025/2/2 0:0:1,0"},
		{"01/02/2025 23:59:59", "02/02/2025 00:00:01"},
		{"02/01/25 11:59:59 PM", "02/02/25 12:00:01 AM"},
		{"1.2.2025;23:59:59", "2.2.2025;00:00:01"},
		{"45689;23:59:59", "45690;00:00:01"},
		{"01-FEB-25 23:59:59", "02-FEB-25 00:00:01"},
		{"February 1, 2025 11:59:59 p.m.", "February 2, 2025 12:00:01 a.m."},
		{"Sat Feb  1 23:59:59 2025", "Sun Feb  2 00:00:01 2025"},
		{"23:59:59", "00:00:01"},
		{"1738447199", "1738447201"},
		{"1738447199000000000", "1738447201000000000"},
	} {
		header := "timestamp;watts"
		if strings.Contains(stamps[0], ";") {
			header = "date;time;watts"
		}
		log := fmt.Sprintf("%s\n%s;1\n%s;1\n", header, stamps[0], stamps[1])
		options := Options{Start: midnight.Add(time.Second), End: midnight.Add(time.Minute), Offset: time.Second / 2}
		summary, err := Read(strings.NewReader(log), options)
		if err != nil {
			t.Errorf("%v: %v", stamps, err)
		} else if start, end := summary.Start-Seconds(midnight), summary.End-Seconds(midnight); math.Abs(start+0.5)+math.Abs(end-1.5) > 1e-4 {
			t.Errorf("%v: from %v s to %v s", stamps, start, end)
		}
	}
}

func TestToolsLogsArePlaced(t *testing.T) {
	midnight := time.Date(2025, 2, 1, 0, 0, 0, 0, time.UTC)
	for name, want := range map[string]float64{"gadget.csv": -1, "hwinfo.csv": -1, "turbostat.txt": -1, "powermetrics.txt": -0.75} {
		summary, err := Read(strings.NewReader(readFile(t, filepath.Join("testdata", name))), Options{Start: midnight, End: midnight.Add(time.Second)})
		if err != nil || summary.Start-Seconds(midnight) != want {
			t.Errorf("%s: got %+v, %v; want a start at %v s", name, summary, err, want)
		}
	}
}

func TestPowermetricsIsPlacedByManyStampsAndAfterSleep(t *testing.T) {
	start := time.Date(2025, 2, 1, 0, 0, 0, 370e6, time.UTC)
	var log strings.Builder
	now := start
	for i := range 300 {
		now = now.Add(103 * time.Millisecond)
		if i == 150 {
			now = now.Add(time.Hour)
		}
		fmt.Fprintf(&log, "*** Sampled system activity (%s) (103.00ms elapsed) ***\n"+
			"Intel energy model derived package power (CPUs+GT+SA): 10.00W\n", now.Format("Mon Jan _2 15:04:05 2006 -0700"))
	}
	s, err := Read(strings.NewReader(log.String()), Options{})
	if err != nil || math.Abs(s.Start-Seconds(start)) > 0.05 || math.Abs(s.End-Seconds(now)) > 0.05 ||
		math.Abs(*s.Domains[0].Joules-309) > 0.01 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestOptionsSupplyWhatIsMissing(t *testing.T) {
	for _, test := range []struct {
		log     string
		options Options
		want    string
	}{
		{"watts\n1\n3\n5\n", Options{Interval: 2 * time.Second}, "system 4 12"},
		{"time,A [W],B [mW]\n0,1,1000\n1,1,3000\n", Options{Column: "b"}, "system 1 2"},
		{"time,A [W],B [mW]\n0,1,1000\n1,1,3000\n", Options{Column: "C"}, `line 1: there is no column "C"; give --column one of 1 "time", 2 "A [W]", 3 "B [mW]"`},
		{readFile(t, "testdata/hwinfo.csv"), Options{Column: "CPU Package Power [W]"}, "package 3 65"},
		{readFile(t, "testdata/turbostat.txt"), Options{Column: "corwatt"}, "cores 3 17"},
	} {
		if got := totals(test.log, test.options); got != test.want {
			t.Errorf("%q: got %s, want %s", test.log, got, test.want)
		}
	}
}

func TestALogIsKnownOrRefused(t *testing.T) {
	const (
		amperes = "Time(ms),Current(uA)\n0,2000\n1000,2000\n"
		gap     = "time,watts\n0,2\n1,2\n2,2\n3600,2\n3601,2\n"
		mains   = "time,V,A\n0,230,1\n1,230,1\n"
		cards   = "time,index,power [W]\n0,0,9\n0,1,4\n1,0,9\n1,1,4\n"
		watch   = "time,watts\n00:00,3\n00:02,3\n"
		grouped = "time\tpower (mW)\n0\t3,000\n1\t3,000\n"
		monitor = ",/amdcpu/0/temperature/0,/amdcpu/0/power/0\nTime,CPU Package,CPU Package\n1:00:00,60,7\n1:00:01,60,7\n"
	)
	for _, test := range []struct {
		log     string
		options Options
		want    string
	}{
		{amperes, Options{}, "--volts"},
		{amperes, Options{Volts: 3}, "system 1 0.006"},
		{cards, Options{}, "--device"},
		{cards, Options{Device: "1"}, "system 1 4"},
		{watch, Options{}, "--time-unit"},
		{"time,watts\nn/a,3\n1,3\n3,3\n", Options{}, "system 2 6"},
		{watch, Options{TimeUnit: "mm:ss"}, "system 2 6"},
		{grouped, Options{}, "--decimal"},
		{grouped, Options{Decimal: "point"}, "system 1 3"},
		{monitor, Options{}, "package 1 7"},
		{monitor, Options{Column: "CPU Package"}, "several columns"},
		{monitor, Options{Column: "2"}, "--unit"},
		{"Time (mm:ss),watts\n00:00,3\n00:02,3\n", Options{}, "system 2 6"},
		{"time,watts\n45689.5,1\n45689.75,1\n", Options{TimeUnit: "days"}, "system 21600 21600"},
		{"time power\n0 3\n2 3\n", Options{}, "system 2 6"},
		{"time,energy (J)\n0,700\n1,704\n2,708\n", Options{}, "--counts"},
		{"time,energy (J)\n0,700\n1,704\n2,708\n", Options{Counts: "running"}, "system 2 8"},
		{"time,energy (J)\n0,708\n1,704\n2,700\n", Options{}, "--counts"},
		{"time,energy (J)\n0,5\n1,6\n2,5\n3,6\n", Options{}, "system 3 17"},
		{"time,energy (kWh)\n0,70.001\n1,70.001\n2,70.001\n3,70.002\n4,70.002\n", Options{}, "system 4 3600"},
		{"time,energy_uj\n0,7000000\n1,9000000\n2,1000000\n3,3000000\n", Options{}, "system 3 6"},
		{"time,counter (J)\n0,700\n1,704\n2,0\n3,712\n", Options{}, "system 3 12"},
		{"time,counter (J)\n0,0\n1,4\n2,8\n100,400\n", Options{}, "system 100 400"},
		{",/intelcpu/0/power/0,/gpu-amd/0/power/0\nTime,CPU Package,Package\n1:00:00,7,90\n1:00:01,7,90\n", Options{}, "package 1 7"},
		{"time,counter (J)\n0,0\n1,500\n2,504\n3,508\n", Options{}, "system 2 8"},
		{"time,Main Current (A),Aux Voltage (V),Main Voltage (V)\n0,2,1,5\n1,2,1,5\n", Options{}, "system 1 10"},
		{"time,voltage,current,power\n0,5,200,1000\n1,5,200,1000\n", Options{}, "--unit"},
		{"time,T,P\n0,20,1013\n1,20,1013\n", Options{}, "--unit"},
		{"time,power\ns,dBm\n0,40\n1,40\n", Options{}, "--column"},
		{"time,power,scale\n0,1000,mW\n1,1,W\n2,1000,mW\n3,1,W\n", Options{}, "system 3 3"},
		{"time,watts\n0.0,1\n0.0,9\n1.0,1\n1.0,9\n2.0,1\n2.0,9\n3.0,1\n", Options{}, "several devices"},
		{"Time [min:sec],watts\n00:00,3\n00:02,3\n", Options{}, "system 2 6"},
		{"12,50,Joules,power/energy-pkg/,1000,100,00\n", Options{}, "perf stat -I"},
		{" 1,200.50 Joules power/energy-pkg/\n", Options{}, "perf stat -I"},
		{strings.ToUpper(monitor), Options{}, "package 1 7"},
		{"time;power (mW)\n0;5 000,000\n1;5 000,000\n", Options{}, "system 1 5"},
		{gap, Options{}, "line 5: the log has a gap of 3598 s"},
		{gap, Options{Gaps: SkipGaps}, "system 3 6"},
		{gap, Options{Gaps: JoinGaps}, "system 3601 7202"},
		{mains, Options{}, "--power-factor"},
		{mains, Options{PowerFactor: 0.5}, "system 1 115"},
		{amperes, Options{Volts: 230}, "--power-factor"},
		{"time,V,A,PF\n0,230,1,0.5\n1,230,1,0.5\n", Options{}, "system 1 115"},
		{"time,V,A,PF\n0,230,1,50\n1,230,1,50\n", Options{}, "cannot be over 1"},
		{"time,n,watts\n0,0,9\n0,1,4\n1,0,9\n1,1,4\n", Options{}, "--device"},
		{"time,watts\n0,1\n3000,1\n6000,1\n", Options{}, "--time-unit"},
		{"time,watts\n1500000000000,1\n1501000000000,1\n", Options{}, "--time-unit"},
		{"time,watts\n1700000000,1\n1700000100,1\n", Options{}, "system 100 100"},
		{"time,energy (J)\n0,4\n1,4\n", Options{}, "--counts"},
		{"time,energy (J)\n0,4\n1,4\n", Options{Counts: "per-row"}, "system 1 4"},
		{"time,power,energy\n0,1,0\n1,1,1\n2,5,6\n", Options{}, "system 2 6"},
		{"time,power,unit\n0,3000,mW\n1,3000,mW\n", Options{}, "system 1 3"},
		{"time,power\n0,3\n1,9e4\n2,3\n", Options{}, "system 2 6"},
		{"Timestamp,T,P\n1:00:00,40.0,3\n1:00:02,40.1,3\n", Options{}, "system 2 6"},
		{"time,\xd6\xcf [W],\xc3\xcf [W]\n0,3,1\n1,3,1\n", Options{Column: "2"}, "system 1 3"},
		{" 1.000  1,200.50 Joules power/energy-pkg/\n 2.000  9.50 Joules power/energy-pkg/\n", Options{}, "package 2 1210"},
		{"1.000,S0,1,2.50,Joules,power/energy-ram/,1\n1.000,S1,1,1.50,Joules,power/energy-ram/,1\n", Options{}, "dram 1 4"},
		{"*** Sampled system activity (Sat Feb  1 00:00:00 2025 +0000) (1000.00ms elapsed) ***\nCPU Power: 0 mW\n" +
			"Combined Power (CPU + GPU + ANE): 20 mW\n", Options{}, "package 1 null"},
	} {
		if got := totals(test.log, test.options); !strings.Contains(got, test.want) {
			t.Errorf("%q: got %s, want %s", test.log, got, test.want)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for log, want := range map[string]string{
		"\n \n":                       "empty",
		"Dear diary,\ntoday is hot\n": "unknown format",
		"0,1\n1,2\n":                  "unknown format",
		"<?xml?>\n<plist>\x00":        "record it again as text",
		"time,watts\n1,2\n":           "spans no time",
		"watts\n1\n2\n":               "no times",
		"CPU\tPkgWatt\n-\t10\n":       "no times",

		"time,watts\n0,30\n1,30,3\n":               "line 3: the row has 3 fields and the header 2",
		"time,watts\n2,1\n1,1\n":                   "line 3: the time runs backwards",
		"time,watts\n0,\"1,234\"\n":                "line 2: the ',' in \"1,234\" may mark decimals or thousands",
		"time;watts\n0;1.5\n1;987,5\n":             "line 3: \"987,5\" has the decimal mark ','",
		"time,watts\n0,1\n1,2 V\n":                 "line 3: the unit \"V\" does not fit",
		"time,watts\n0,-1\n1,-1\n":                 "negative",
		"time,watts\n0,1\n1st,1\n":                 "line 3:",
		"time,watts\n25:61:00,1\n":                 "line 2: cannot read \"25:61:00\"",
		"time,watts\n31.2.2025 1:00,1\n":           "cannot read the date \"31.2.2025\"",
		"time,watts\n45689.50,1\n45689.51,1\n":     "line 2: the times may be seconds",
		"time,watts,note\n0,1,\"a\n1,1,b\n2,1,c\n": "line 2: a quote is never closed",
		"time,volts\n0,5\n":                        `choose one with --column: 1 "time", 2 "volts"`,

		"*** Sampled system activity (today)\nPackage Power: 1 mW\n": "line 1: cannot read the heading",
		"time,watts\n1/2/2025 1:00,1\n4/2/2025 1:00,1\n":             "the day or the month first",
		"Date,Time,Paket [W],Kerne [W],Grenze [V]\n":                 `choose with --column: 3 "Paket [W]", 4 "Kerne [W]"`,
		"time,watts\n0," + strings.Repeat("1", maxLine+2):            "line 2 is over the limit of 1 MB",
		"Time_Of_Day_Seconds\tPkgWatt\n1700000009\t1\n17\t1\n":       "line 3: the time runs backwards",
	} {
		if got := totals(log, Options{}); !strings.Contains(got, want) {
			t.Errorf("%.60q: got %s, want %s", log, got, want)
		}
	}
}

func TestDoubtfulLogsAreWarnedOf(t *testing.T) {
	for log, want := range map[string]string{
		"time,watts\n0,1\n1,\n2,1\nend\n": "Rows skipped for lack of a figure: 2, the first on line 3.",
		"time,watts\n0,1\n1,-9\n2,1\n":    "line 3 (-9 W)",
	} {
		summary, err := Read(strings.NewReader(log), Options{})
		if err != nil || len(summary.Warnings) != 1 || !strings.Contains(summary.Warnings[0], want) {
			t.Errorf("%q: got %+v, %v; want %s", log, summary, err, want)
		}
	}
}

func TestMemoryDoesNotGrowWithTheLog(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads megabytes")
	}
	const rows = 100_000
	log, writer := io.Pipe()
	go func() {
		fmt.Fprintln(writer, "time,watts,note")
		for i := 0; i < rows; i += 2 {
			fmt.Fprintf(writer, "%d,2,%100s\n%d,2\n", i, "x", i+1)
		}
		writer.Close()
	}()
	var live []uint64
	_, err := Read(log, Options{Each: func(_ Domain, span Span) {
		if span.End == 1 || span.End == rows-1 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			live = append(live, stats.HeapAlloc)
		}
	}})
	if err != nil || len(live) != 2 || live[1] > live[0]+rows {
		t.Errorf("live bytes at the first row and the last: %v, %v", live, err)
	}
}

// FuzzRead checks that whatever is accepted has figures that JSON can hold.
func FuzzRead(f *testing.F) {
	for _, name := range []string{"gadget.csv", "hwinfo.csv", "turbostat.txt", "powermetrics.txt"} {
		f.Add(readFile(f, filepath.Join("testdata", name)))
	}
	f.Add("time;power\nms;mW\n1 Feb 2025 1:00 PM;\"1.234,5\"\n2 Feb 2025 1:00 PM;2e3 W\n")
	testenv.Fuzz(f, func(t *testing.T, log string) {
		if summary, err := Read(strings.NewReader(log), Options{Interval: time.Second}); err == nil {
			if _, err := json.Marshal(summary); err != nil {
				t.Error(err)
			}
		}
	})
}

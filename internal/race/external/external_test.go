package external_test

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/lineup"
)

func command(arguments ...string) string {
	return shellquote.Join(append([]string{os.Args[0], fakeFlag}, arguments...)...)
}

// A race is one op of one scheme, between Go's code and the programs.
type race struct {
	scheme  string
	timeout time.Duration
	options bench.Options
}

var usual = race{"x25519", time.Minute, bench.Options{Ops: []string{bench.OpKeygen}}}

// run returns the programs' rows and the warnings. Go's rows must be whole, whatever the programs do.
func (r race) run(t *testing.T, commands ...string) (rows []*bench.Result, warnings string) {
	t.Helper()
	l, err := lineup.WithPrograms(t.Context(), lineup.Request{Commands: commands, Timeout: r.timeout})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	if err := l.Narrow([]string{r.scheme, "x25519"}, []string{"go"}); err != nil {
		t.Fatal(err)
	}
	l.CheckPrograms(t.Context())
	r.options.Time, r.options.Rounds = 3*time.Millisecond, 3
	results, err := bench.Run(t.Context(), l.Implementations, r.options)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range results.Results {
		if row.Impl != "go" {
			rows = append(rows, row)
		} else if row.Error != "" || row.NS == nil {
			t.Errorf("%s has no time: %s", row.ID, row.Error)
		}
	}
	return rows, strings.Join(l.Warnings, "\n")
}

func (r race) onlyRow(t *testing.T, arguments ...string) *bench.Result {
	t.Helper()
	rows, warnings := r.run(t, command(arguments...))
	if len(rows) != 1 {
		t.Fatalf("there are %d rows; the warnings are %q", len(rows), warnings)
	}
	return rows[0]
}

func wantTime(t *testing.T, row *bench.Result, ns float64, clock bench.ClockName) {
	t.Helper()
	if row.Error != "" || math.Abs(row.NS.Median-ns) > 1 || row.Clock != clock {
		t.Errorf("%s reads %+v by the %s clock, with the error %q; want %v by the %s clock", row.ID, row.NS, row.Clock, row.Error, ns, clock)
	}
}

func wantMatch(t *testing.T, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("got %q, want a match of %q", text, pattern)
	}
}

func TestASoundProgramIsCheckedAndTimed(t *testing.T) {
	for mode, clock := range map[string]bench.ClockName{
		"sound": bench.CPUClock, "windows": bench.CPUClock, "noisy": bench.CPUClock, "jit": bench.CPUClock,
		"stall": bench.CPUClock, "no-cpu": bench.WallClock, "waits": bench.WallClock, "coarse-cpu": bench.WallClock,
	} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			row := usual.onlyRow(t, mode)
			wantTime(t, row, map[bench.ClockName]float64{bench.CPUClock: 20_000, bench.WallClock: 30_000}[clock], clock)
			if row.ID != "x25519/fake/keygen" || row.Version != "1.0" || !slices.Equal(row.CheckedWith, []string{"go"}) || row.Memory != (bench.Memory{}) {
				t.Errorf("the row is %+v", row)
			}
		})
	}
}

func TestAFaultCostsOnlyTheProgramsRows(t *testing.T) {
	for arguments, want := range map[string]string{
		"crash":                   `^encaps: the process ended \(exit status 2\): panic: boom`,
		"exit":                    `^encaps: the process ended \(exit status 0\)`,
		"late-crash":              `exit status 6`,
		"close":                   `closed its standard output`,
		"rubbish":                 `it printed "\\x1b\[2J\\xff debugging", which is not a reply`,
		"not-hex":                 `"xyz" is not an even number of hex digits`,
		"too-few":                 `has 1 words after ok, and should have 2`,
		"two-lines":               `more than one line`,
		"refusal":                 `^encaps: no luck$`,
		"flood":                   `over the limit of 64 MB`,
		"wrong":                   `^does not interoperate with keyrace`,
		"microseconds":            `impossible time.* nanoseconds`,
		"time wall=0":             `impossible time, 0s`,
		"time wall=1000":          `impossible time, 1µs`,
		"time wall=3600000000000": `impossible time, 1h`,
		"time wall=-5":            `wall=-5, which is not a possible figure`,
		"time wall=NaN":           `wall=NaN, which is not`,
		"time wall=1e300":         `wall=1e300, which is not`,
		"time cpu=5000":           `lacks wall=`,
		"time 5000":               `not of the form NAME=VALUE`,
	} {
		t.Run(arguments, func(t *testing.T) {
			t.Parallel()
			row := usual.onlyRow(t, strings.Fields(arguments)...)
			wantMatch(t, row.Error, want)
			if row.NS != nil {
				t.Error("the row has a time")
			}
		})
	}
}

func TestTwoWrongProgramsDoNotOutvoteRightCode(t *testing.T) {
	t.Parallel()
	rows, _ := usual.run(t, command("wrong"), command("wrong", "too"), command("sound"))
	if len(rows) != 3 || rows[0].Error == "" || rows[1].Error == "" || rows[2].Error != "" {
		t.Fatalf("the rows are %+v", rows)
	}
	// They share a name and a version, so their commands tell them apart.
	if rows[2].Build != command("sound") {
		t.Errorf("the build is %q", rows[2].Build)
	}
}

func TestAProgramThatDoesNotStartCostsAWarning(t *testing.T) {
	notExecutable := filepath.Join(t.TempDir(), "script.py")
	if err := os.WriteFile(notExecutable, []byte("print()"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ command, want string }{
		{"no-such-program --flag", "the program no-such-program was not found"},
		{"NAME=value program", "no shell reads the command"},
		{shellquote.Join(notExecutable), "script.py"},
		{command("banner"), `hello: it printed "Welcome!"`},
		{command("traceback"), `\(exit status 1\): ModuleNotFoundError`},
		{command("hello", "protocol=2"), `it speaks protocol "2"`},
		{command("hello", "impl=keyrace"), "the name of other code"},
		{command("hello", "impl=Go"), "the name of other code"},
		{command("hello", "impl=key-race"), "the name of other code"},
		{command("hello", "impl=circl"), "the name of other code"},
		{command("hello", "impl=openssl"), "the name of other code"},
		{command("hello", "impl=submission"), "the name of other code"},
		{command("hello", "impl=keyrace/avx2"), "needs impl=NAME"},
		{command("hello", "impl=g\u043e"), "needs impl=NAME"},
		{command("hello", "impl="), "needs impl=NAME"},
		{command("hello", "version=\x1b[2J"), "printable ASCII"},
		{command("hello", "schemes="), "needs schemes="},
		{command("hello", "schemes=x25519/go"), "needs schemes="},
		{command("hello", "schemes=unheard-of"), "(?s)unheard-of is left out.*no scheme that can be raced"},
		{command("hello", "warmup=1e9"), "warmup.* over the limit"},
	} {
		t.Run(test.want, func(t *testing.T) {
			t.Parallel()
			rows, warnings := usual.run(t, test.command)
			wantMatch(t, warnings, test.want)
			if len(rows) > 0 {
				t.Errorf("it has the row %s", rows[0].ID)
			}
		})
	}
}

func TestAProgramLeavesNoProcess(t *testing.T) {
	if _, err := exec.LookPath("ps"); err != nil {
		t.Skip("there is no ps, with which to look for a process")
	}
	for _, test := range []struct {
		mode, want string
		timeout    time.Duration
	}{
		{"parent", "^$", time.Minute},
		{"parent-crash", "panic: boom", time.Minute},
		{"parent-hang", "^encaps: timed out: no answer within 3s", 3 * time.Second},
	} {
		t.Run(test.mode, func(t *testing.T) {
			t.Parallel()
			r, file := usual, filepath.Join(t.TempDir(), "a file")
			r.timeout = test.timeout
			wantMatch(t, r.onlyRow(t, test.mode, file).Error, test.want)
			pid, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for deadline := time.Now().Add(30 * time.Second); isRunning(string(pid)); time.Sleep(20 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("process %s lives on", pid)
				}
			}
		})
	}
}

func isRunning(pid string) bool {
	state, err := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
	_, gone := errors.AsType[*exec.ExitError](err)
	return !gone && !strings.HasPrefix(strings.TrimSpace(string(state)), "Z")
}

func TestAProgramThatNeverAnswers(t *testing.T) {
	t.Parallel()
	r := usual
	r.timeout = 200 * time.Millisecond
	_, warnings := r.run(t, command("sleep"))
	wantMatch(t, warnings, "hello: timed out.*flush")
}

func TestSignatures(t *testing.T) {
	t.Parallel()
	r := race{"ed25519", time.Minute, bench.Options{Ops: []string{bench.OpKeygenSign}, MessageBytes: []int{32, 5000}}}
	rows, _ := r.run(t, command("signer"))
	wantTime(t, rows[0], 20_032, bench.CPUClock)
	wantTime(t, rows[1], 25_000, bench.CPUClock)

	rows, _ = r.run(t, command("signer-short"))
	wantTime(t, rows[0], 20_000, bench.CPUClock)
	wantMatch(t, rows[1].Error, "^sign: .*exit status 4")

	r.options.MessageBytes = nil
	wantMatch(t, r.onlyRow(t, "signer-lax").Error, "accepts the signature for another message")
	wantMatch(t, r.onlyRow(t, "signer-fragile").Error, "in verify: .*exit status 5")
}

func TestOptionalRequests(t *testing.T) {
	t.Parallel()
	memory := usual.onlyRow(t, "memory").Memory
	if *memory.HeapBytes != 100 || *memory.Allocs != 2 || *memory.PeakHeapBytes != 70 || *memory.StackBytes != 500 {
		t.Errorf("the memory is %+v", memory)
	}
	row := race{"my-kem", time.Minute, bench.Options{Ops: []string{bench.OpEncapsParsed}}}.onlyRow(t, "own-scheme")
	wantTime(t, row, 20_000, bench.CPUClock)
	if row.ID != "my-kem/fake/encaps-parsed" || row.CheckedWith != nil {
		t.Errorf("the row is %+v", row)
	}
}

func TestEachThreadIsAProcess(t *testing.T) {
	t.Parallel()
	r := usual
	r.options.Threads = []int{3}
	row := r.onlyRow(t, "sound")
	if row.Error != "" || row.Threads != 3 || row.Clock != bench.WallClock || row.NS.Median < 30_000 {
		t.Errorf("the row is %+v", row)
	}
}

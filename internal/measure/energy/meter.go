package energy

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/keyrace/keyrace/internal/base/suggest"
	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

// The kinds of meter. An hwmon sensor is named as "hwmon:CHIP" or "hwmon:CHIP/power1".
const (
	kindPowercap = "powercap"
	kindPerf     = "perf"
	kindHwmon    = "hwmon"
	kindBattery  = "battery"
)

// Kinds lists the kinds of meter, the best first.
var Kinds = []string{kindPowercap, kindPerf, kindHwmon, kindBattery}

// A Meter is a set of sensors whose figures add up to one domain's. It must be closed.
type Meter struct {
	// Source names the meter and the domain.
	Source string

	// lag is how far back a slow meter's reading can reach. It is zero for any other.
	lag time.Duration
	// counts says that the sensors count joules. Otherwise they read watts.
	counts bool
	// redundant says that any of the sensors that counts at all counts the whole
	// domain. So it is with psys, which each package may list, and only one need count.
	redundant bool
	sensors   []sensor
}

// A sensor is one socket's counter, or one gauge.
type sensor struct {
	read func() (float64, error)
	// wrapsAt is the joules after which a counter wraps, or zero if that is unknown.
	wrapsAt float64
	close   func()
}

// Close releases what the sensors hold.
func (m *Meter) Close() { closeAll(m.sensors) }

func closeAll(sensors []sensor) {
	for _, s := range sensors {
		if s.close != nil {
			s.close()
		}
	}
}

// A Request says which meter is wanted.
type Request struct {
	// Sysfs is the root of Linux's /sys.
	Sysfs string
	// Meter is one of [Kinds], or an hwmon sensor. By default it is the first that works.
	Meter string
	// Domain is by default the package, or else the system.
	Domain powerlog.Domain
}

// Absent is why no meter can be read: a reason for each kind that was tried.
type Absent []string

func (a Absent) Error() string { return strings.Join(a, "; ") }

// Open returns the meter that the request asks for. If the user left the choice
// open and there is none, the error is an [Absent].
func (r Request) Open() (*Meter, error) {
	if r.Meter != "" {
		kind, name, _ := strings.Cut(r.Meter, ":")
		kind, err := suggest.OneOf("meter", kind, Kinds)
		if err != nil {
			return nil, err
		}
		meter, err := r.open(kind, name)
		if err != nil {
			return nil, fmt.Errorf("cannot use the meter %s: %w", kind, err)
		}
		return meter, nil
	}
	var absent Absent
	for _, kind := range Kinds {
		meter, err := r.open(kind, "")
		if err == nil {
			return meter, nil
		}
		absent = append(absent, kind+": "+err.Error())
	}
	return nil, absent
}

// Try returns what a kind of meter would measure, or why it cannot.
func (r Request) Try(kind string) (source string, err error) {
	meter, err := r.open(kind, "")
	if err != nil {
		return "", err
	}
	meter.Close()
	return meter.Source, nil
}

func (r Request) open(kind, name string) (*Meter, error) {
	var meter *Meter
	var err error
	switch kind {
	case kindPowercap:
		meter, err = r.powercap()
	case kindPerf:
		meter, err = r.perf()
	case kindHwmon:
		meter, err = r.hwmon(name)
	case kindBattery:
		meter, err = r.battery()
	}
	if err != nil {
		return nil, err
	}
	for _, s := range meter.sensors {
		if _, err := s.read(); err != nil {
			meter.Close()
			return nil, err
		}
	}
	return meter, nil
}

// choose returns the domain to measure, of those that a meter has.
func (r Request) choose(have func(powerlog.Domain) bool) (powerlog.Domain, error) {
	wanted := []powerlog.Domain{powerlog.Package, powerlog.System}
	if r.Domain != "" {
		wanted = []powerlog.Domain{r.Domain}
	}
	if i := slices.IndexFunc(wanted, have); i >= 0 {
		return wanted[i], nil
	}
	return "", fmt.Errorf("it does not measure the domain %s", cmp.Or(r.Domain, powerlog.Package))
}

// Advice says how to log power on this system, for want of a meter.
func Advice() string {
	logger := "turbostat, a USB meter or a wall meter"
	switch runtime.GOOS {
	case "darwin":
		logger = "sudo powermetrics --samplers cpu_power -i 100 -o LOG"
	case "windows":
		logger = "HWiNFO or Intel Power Gadget"
	}
	return "Log power during the race with " + logger + ", save the results with --out FILE.json, " +
		"and run: keyrace energy LOG --results FILE.json"
}

// entries returns the paths in a folder of sysfs whose names match a pattern.
func entries(folder, pattern string) (paths []string) {
	names, _ := fs.Glob(os.DirFS(folder), pattern) // The patterns are valid.
	for _, name := range names {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths
}

// readText returns the line in a file of sysfs, or "" if it cannot be read.
func readText(folder, name string) string {
	text, _ := os.ReadFile(filepath.Join(folder, name))
	return strings.TrimSpace(string(text))
}

// readMicro returns a figure that sysfs gives in millionths.
func readMicro(folder, name string) (float64, error) {
	path := filepath.Join(folder, name)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrPermission) {
		return 0, fmt.Errorf("no permission to read %s; run as root, or have root allow it with chmod", path)
	}
	if err != nil {
		return 0, fmt.Errorf("%w; check its permissions", err)
	}
	micro, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%s holds %.20q, which is no number", path, text)
	}
	return float64(micro) / 1e6, nil
}

// microSensor reads a file of microjoules or microwatts.
func microSensor(folder, name string) sensor {
	read := func() (x float64, err error) {
		for range attempts {
			x, err = readMicro(folder, name)
			if err == nil || errors.Is(err, fs.ErrNotExist) {
				break
			}
			time.Sleep(time.Millisecond) // A driver may be busy for a moment.
		}
		return x, err
	}
	return sensor{read: read}
}

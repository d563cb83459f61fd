package energy

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

// mirrorJoules is how closely two dies' counters agree if they are one: a few
// updates, a millisecond apart, at some hundred watts.
const mirrorJoules = 1

// zoneDomains goes by the start of a zone's name. Its number says nothing.
var zoneDomains = map[string]powerlog.Domain{
	"package": powerlog.Package, "core": powerlog.Cores, "uncore": powerlog.GPU, "dram": powerlog.DRAM, "psys": powerlog.System,
}

type zone struct{ folder, name string }

// powercap reads RAPL's counters through the files of Linux's powercap driver.
func (r Request) powercap() (*Meter, error) {
	class := filepath.Join(r.Sysfs, "class", "powercap")
	zones := zonesIn(entries(class, "intel-rapl:*")) // AMD has the same prefix.
	if len(zones) == 0 {
		zones = zonesIn(entries(class, "intel-rapl-mmio:*")) // Otherwise a second view of the same.
	}
	switch {
	case len(zones) > 0:
	case entries(class, "intel-rapl*:*") != nil:
		return nil, fmt.Errorf("the zones in %s lead nowhere, as in a container; mount the host's /sys and name it with --sysfs", class)
	default:
		return nil, fmt.Errorf("there is no RAPL zone in %s, as in most virtual machines", class)
	}
	domain, err := r.choose(func(d powerlog.Domain) bool { return zones[d] != nil })
	if err != nil {
		return nil, err
	}
	if domain == powerlog.Cores && cpuid.CPU.VendorID == cpuid.AMD {
		return nil, errors.New("on AMD its core zone is a single core's, and not the domain cores")
	}
	meter := &Meter{Source: fmt.Sprintf("%s, %s", kindPowercap, domain), counts: true, redundant: domain == powerlog.System}
	for i, z := range zones[domain] {
		if z.mirrors(zones[domain][:i]) {
			continue
		}
		s := microSensor(z.folder, "energy_uj")
		s.wrapsAt, _ = readMicro(z.folder, "max_energy_range_uj") // Without it, only a wrap is lost.
		meter.sensors = append(meter.sensors, s)
	}
	return meter, nil
}

func zonesIn(folders []string) map[powerlog.Domain][]zone {
	zones := map[powerlog.Domain][]zone{}
	for _, folder := range folders {
		name := readText(folder, "name")
		kind, _, _ := strings.Cut(name, "-")
		if domain, ok := zoneDomains[kind]; ok {
			zones[domain] = append(zones[domain], zone{folder, name})
		}
	}
	return zones
}

// mirrors reports whether the zone is a die that shows the same counter as
// another die of its package, as on AMD.
func (z zone) mirrors(others []zone) bool {
	socket, _, isDie := strings.Cut(z.name, "-die-")
	for _, other := range others {
		if !isDie || !strings.HasPrefix(other.name, socket+"-die-") {
			continue
		}
		// Reading the other before and after allows for any delay in between.
		before, errBefore := microSensor(other.folder, "energy_uj").read()
		own, errOwn := microSensor(z.folder, "energy_uj").read()
		after, errAfter := microSensor(other.folder, "energy_uj").read()
		if errors.Join(errBefore, errOwn, errAfter) == nil && math.Abs(own-before) <= max(after-before, 0)+mirrorJoules {
			return true
		}
	}
	return false
}

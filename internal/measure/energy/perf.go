package energy

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

var perfEvents = map[powerlog.Domain]string{
	powerlog.Package: "energy-pkg", powerlog.Cores: "energy-cores", powerlog.GPU: "energy-gpu",
	powerlog.DRAM: "energy-ram", powerlog.System: "energy-psys",
}

// perf reads RAPL's counters through perf's power events. The kernel sees to the wrap.
func (r Request) perf() (*Meter, error) {
	device := filepath.Join(r.Sysfs, "bus", "event_source", "devices", "power")
	events := filepath.Join(device, "events")
	if entries(events, "energy-*") == nil {
		return nil, fmt.Errorf("there is no event in %s", device)
	}
	domain, err := r.choose(func(d powerlog.Domain) bool { return readText(events, perfEvents[d]) != "" })
	if err != nil {
		return nil, err
	}
	kind, errKind := strconv.ParseUint(readText(device, "type"), 10, 32)
	config, errConfig := strconv.ParseUint(strings.TrimPrefix(readText(events, perfEvents[domain]), "event="), 0, 64)
	scale, errScale := strconv.ParseFloat(readText(events, perfEvents[domain]+".scale"), 64)
	cpus, errCPUs := cpuList(readText(device, "cpumask"))
	if errors.Join(errKind, errConfig, errScale, errCPUs) != nil {
		return nil, fmt.Errorf("the type, cpumask or event in %s cannot be read", device)
	}
	meter := &Meter{Source: fmt.Sprintf("%s, %s", kindPerf, domain), counts: true, redundant: domain == powerlog.System}
	for _, cpu := range r.onePerCounter(cpus) {
		s, err := openEvent(uint32(kind), config, cpu, scale)
		if errors.Is(err, fs.ErrPermission) {
			err = errors.New("no permission; it needs CAP_PERFMON, or kernel.perf_event_paranoid at 0 or below")
		}
		if err != nil {
			meter.Close()
			return nil, err
		}
		s.wrapsAt = math.Inf(1)
		meter.sensors = append(meter.sensors, s)
	}
	return meter, nil
}

// onePerCounter keeps one CPU of each package, since some kernels list one for each
// of AMD's dies, which share a counter. Intel's dies each have their own.
func (r Request) onePerCounter(cpus []int) (kept []int) {
	const intel = ",ven0000"
	folder := filepath.Join(r.Sysfs, "devices", "system", "cpu")
	if strings.Contains(readText(folder, "modalias"), intel) {
		return cpus
	}
	seen := map[string]bool{}
	for _, cpu := range cpus {
		id := readText(folder, fmt.Sprintf("cpu%d/topology/physical_package_id", cpu))
		if id == "" || !seen[id] {
			kept = append(kept, cpu)
		}
		seen[id] = true
	}
	return kept
}

// cpuList reads the kernel's form of a set of CPUs, such as "0,24-25".
func cpuList(text string) (cpus []int, err error) {
	for part := range strings.SplitSeq(text, ",") {
		first, last, isRange := strings.Cut(part, "-")
		if !isRange {
			last = first
		}
		from, errFrom := strconv.ParseUint(first, 10, 16)
		to, errTo := strconv.ParseUint(last, 10, 16)
		if errFrom != nil || errTo != nil || to < from || len(cpus) > 0 && int(from) <= cpus[len(cpus)-1] {
			return nil, fmt.Errorf("%.20q is no list of CPUs", text)
		}
		for cpu := from; cpu <= to; cpu++ {
			cpus = append(cpus, int(cpu))
		}
	}
	return cpus, nil
}

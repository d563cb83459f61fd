package doctor

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

// busyLoad is the load average from which other programs are worth a mention.
const busyLoad = 0.5

// Noise lists what may make times unsteady, each with what to do about it. root is the root
// of the file system; only Linux has the files that are read there.
func Noise(root fs.FS) Section {
	s := Section{Title: "Sources of noise"}
	const cpus = "sys/devices/system/cpu/"
	if cpuid.CPU.VM() {
		s.add("virtual machine", "Other guests share the hardware. Trust ratios more than times.")
	}
	if governor := read(root, cpus+"cpu0/cpufreq/scaling_governor"); governor != "" && governor != "performance" {
		s.add("governor", fmt.Sprintf("%q varies the clock. Try: cpupower frequency-set -g performance", governor))
	}
	if read(root, cpus+"intel_pstate/no_turbo") == "0" || read(root, cpus+"cpufreq/boost") == "1" {
		s.add("turbo", "The clock depends on heat and on how many cores are busy. Turn it off for steadier times.")
	}
	if read(root, cpus+"smt/active") == "1" {
		s.add("SMT", "Two threads share each core, so --threads may scale less than you expect.")
	}
	load, _, _ := strings.Cut(read(root, "proc/loadavg"), " ")
	if value, err := strconv.ParseFloat(load, 64); err == nil && value >= busyLoad {
		s.add("load", fmt.Sprintf("The load average is %s. Close other programs.", load))
	}
	supplies, _ := fs.Glob(root, "sys/class/power_supply/*/status") // The pattern is valid.
	for _, status := range supplies {
		if read(root, status) == "Discharging" {
			s.add("battery", "The CPU may be throttled to save power. Plug the machine in.")
			break
		}
	}
	if s.Findings == nil {
		s.add("none found", "A race warns if its times are unsteady all the same.")
	}
	return s
}

// read returns a small file's text, or "" where the system has no such file.
func read(root fs.FS, name string) string {
	text, _ := fs.ReadFile(root, name)
	return strings.TrimSpace(string(text))
}

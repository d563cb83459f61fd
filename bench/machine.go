package bench

import (
	"crypto/fips140"
	"runtime"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"
	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/load"

	"github.com/keyrace/keyrace/internal/base/version"
)

// A Machine is where a race ran.
type Machine struct {
	CPU string `json:"cpu"`
	// Features lists the CPU's extensions that bear on cryptography.
	Features []string `json:"features"`
	Cores    int      `json:"cores"`
	// GOMAXPROCS is how many threads could run Go code at once.
	GOMAXPROCS Count `json:"gomaxprocs"`
	// FIPS is set if Go was in FIPS 140 mode, in which its key generation tests each key.
	FIPS    bool   `json:"fips"`
	OS      string `json:"os"`
	Arch    string `json:"arch"`
	Go      string `json:"go"`
	Keyrace string `json:"keyrace"`
}

var notableFeatures = []cpuid.FeatureID{
	cpuid.AVX2, cpuid.BMI2, cpuid.ADX, cpuid.AESNI, cpuid.VAES, cpuid.SHA,
	cpuid.AVX512F, cpuid.AVX512VL, cpuid.AVX512VBMI2, cpuid.AVX512IFMA,
	cpuid.ASIMD, cpuid.AESARM, cpuid.SHA2, cpuid.SHA3, cpuid.SVE,
}

func thisMachine() Machine {
	features := []string{}
	for _, feature := range notableFeatures {
		if cpuid.CPU.Has(feature) {
			features = append(features, strings.ToLower(feature.String()))
		}
	}
	return Machine{
		CPU:        cpuName(),
		GOMAXPROCS: Count(runtime.GOMAXPROCS(0)),
		FIPS:       fips140.Enabled(),
		Features:   features,
		Cores:      runtime.NumCPU(),
		OS:         runtime.GOOS,
		Arch:       runtime.GOARCH,
		Go:         runtime.Version(),
		Keyrace:    version.Keyrace(),
	}
}

// cpuName asks the system where the CPU does not name itself, as on arm64.
func cpuName() string {
	if brand := strings.TrimSpace(cpuid.CPU.BrandName); brand != "" {
		return brand
	}
	return systemCPUName()
}

// systemCPUName names each kind of core that the system lists.
func systemCPUName() string {
	cores, _ := cpu.Info() // Without the list, the name is unknown.
	var names []string
	for _, core := range cores {
		name := core.ModelName
		if name == "" || name == "Undefined" { // The library knows no name for this part.
			name = strings.TrimSpace(core.VendorID + " " + core.Model)
		}
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return "unknown " + runtime.GOARCH + " CPU"
	}
	return strings.Join(names, " + ")
}

// loadAverage returns that of the last minute, or nil where the system keeps none.
func loadAverage() *float64 {
	if runtime.GOOS == "windows" {
		return nil
	}
	average, err := load.Avg()
	if err != nil {
		return nil
	}
	return &average.Load1
}

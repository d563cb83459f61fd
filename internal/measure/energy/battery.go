package energy

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

// batteryLag is assumed, since a battery states none. Gauges update every few seconds.
const batteryLag = 3750 * time.Millisecond

// battery reads the power that the machine draws from its batteries.
func (r Request) battery() (*Meter, error) {
	batteries := slices.DeleteFunc(entries(filepath.Join(r.Sysfs, "class", "power_supply"), "*"), func(folder string) bool {
		// The scope of a mouse's battery is "Device".
		return readText(folder, "type") != "Battery" || readText(folder, "scope") == "Device"
	})
	if len(batteries) == 0 {
		return nil, errors.New("there is none")
	}
	if _, err := r.choose(func(d powerlog.Domain) bool { return d == powerlog.System }); err != nil {
		return nil, err
	}
	read := func() (float64, error) { return dischargeWatts(batteries) }
	return &Meter{Source: fmt.Sprintf("%s, %s", kindBattery, powerlog.System), lag: batteryLag, sensors: []sensor{{read: read}}}, nil
}

// dischargeWatts adds up the power of the batteries that are discharging.
func dischargeWatts(batteries []string) (float64, error) {
	sum, discharging := 0.0, false
	for _, folder := range batteries {
		if readText(folder, "status") != "Discharging" {
			continue
		}
		watts, err := batteryWatts(folder)
		if err != nil {
			return 0, err
		}
		sum += watts
		discharging = true
	}
	if !discharging {
		return 0, errors.New("it is not discharging; unplug the machine")
	}
	return sum, nil
}

// batteryWatts drops the sign, on which drivers disagree.
func batteryWatts(folder string) (float64, error) {
	if entries(folder, "power_now") != nil {
		watts, err := microSensor(folder, "power_now").read()
		return math.Abs(watts), err
	}
	amperes, errAmperes := microSensor(folder, "current_now").read()
	volts, errVolts := microSensor(folder, "voltage_now").read()
	return math.Abs(amperes * volts), cmp.Or(errAmperes, errVolts)
}

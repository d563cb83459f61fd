package energy

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/keyrace/keyrace/internal/energy/powerlog"
)

// batteryWindow allows for a gauge that is updated only every few seconds.
const batteryWindow = 15 * time.Second

// A channel is one of an hwmon chip's inputs, such as "ina226/power1".
type channel struct{ name, folder, file string }

// hwmon reads the sensor with the given name, which is a chip's or a channel's.
// Nothing says what a sensor is wired to, so none is ever taken unasked.
func (r Request) hwmon(name string) (*Meter, error) {
	all := channels(filepath.Join(r.Sysfs, "class", "hwmon"))
	if all == nil {
		return nil, errors.New("there is no sensor of power or energy")
	}
	named := slices.DeleteFunc(slices.Clone(all), func(c channel) bool {
		return name == "" || !strings.HasPrefix(strings.ToLower(c.name)+"/", strings.ToLower(name)+"/")
	})
	if len(named) != 1 {
		var names []string
		for _, c := range all {
			names = append(names, kindHwmon+":"+c.name)
		}
		return nil, fmt.Errorf("only you know what its sensors are wired to; name one with --meter: %s", strings.Join(names, ", "))
	}
	c := named[0]
	return &Meter{
		Source:  fmt.Sprintf("%s %s, %s", kindHwmon, c.name, cmp.Or(r.Domain, powerlog.System)),
		counts:  strings.HasPrefix(c.file, "energy"),
		sensors: []sensor{microSensor(c.folder, c.file)},
	}, nil
}

func channels(class string) (all []channel) {
	chips := map[string]int{}
	for _, folder := range entries(class, "hwmon*") {
		chip := readText(folder, "name")
		if chips[chip]++; chips[chip] > 1 {
			chip = fmt.Sprintf("%s#%d", chip, chips[chip])
		}
		for _, pattern := range []string{"energy*_input", "power*_average", "power*_input"} {
			for _, path := range entries(folder, pattern) {
				input, _, _ := strings.Cut(filepath.Base(path), "_")
				c := channel{chip + "/" + input, folder, filepath.Base(path)}
				if !slices.ContainsFunc(all, func(other channel) bool { return other.name == c.name }) {
					all = append(all, c)
				}
			}
		}
	}
	return all
}

// battery reads the power that the machine draws from its batteries.
func (r Request) battery() (*Meter, error) {
	batteries := slices.DeleteFunc(entries(filepath.Join(r.Sysfs, "class", "power_supply"), "*"), func(folder string) bool {
		// The scope of a mouse's battery is "Device".
		return readText(folder, "type") != "Battery" || readText(folder, "scope") == "Device"
	})
	if len(batteries) == 0 {
		return nil, errors.New("there is none")
	} else if _, err := r.choose(func(d powerlog.Domain) bool { return d == powerlog.System }); err != nil {
		return nil, err
	}
	read := func() (float64, error) {
		sum, err := 0.0, errors.New("it is not discharging; unplug the machine")
		for _, folder := range batteries {
			if readText(folder, "status") != "Discharging" {
				continue
			}
			var watts float64
			if watts, err = batteryWatts(folder); err != nil {
				return 0, err
			}
			sum += watts
		}
		return sum, err
	}
	return &Meter{Source: fmt.Sprintf("%s, %s", kindBattery, powerlog.System), Window: batteryWindow, sensors: []sensor{{read: read}}}, nil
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

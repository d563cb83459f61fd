package energy

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

const (
	// maxSensorLag keeps the default time for an op within a quarter of an hour.
	maxSensorLag = 50 * time.Second
	// maxSensorWatts is more than any machine draws. ACPI's "unknown" reads as 4.29 MW.
	maxSensorWatts = 1e6
)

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
	lag := c.lag()
	if lag > maxSensorLag {
		return nil, fmt.Errorf("a reading of %s can reach back %v, which is too slow for a race; "+
			"have root shorten the update or averaging interval in %s", c.name, lag, c.folder)
	}
	meter := &Meter{
		Source:  fmt.Sprintf("%s %s, %s", kindHwmon, c.name, cmp.Or(r.Domain, powerlog.System)),
		lag:     lag,
		counts:  strings.HasPrefix(c.file, "energy"),
		sensors: []sensor{microSensor(c.folder, c.file)},
	}
	if !meter.counts {
		meter.sensors[0].read = c.watts
	}
	return meter, nil
}

func (c channel) watts() (float64, error) {
	watts, err := microSensor(c.folder, c.file).read()
	if watts < 0 || watts > maxSensorWatts {
		return 0, fmt.Errorf("%s reads %g W, which no machine draws", c.name, watts)
	}
	return watts, err
}

// lag returns how far back a reading can reach: to the sensor's last update, and
// from there over the time that it averages.
func (c channel) lag() time.Duration {
	average := readMilliseconds(c.folder, c.file+"_interval")
	// ACPI does not say how often it updates. Once for each average is assumed.
	return cmp.Or(readMilliseconds(c.folder, "update_interval"), average) + average
}

// readMilliseconds returns zero if the file states no time.
func readMilliseconds(folder, name string) time.Duration {
	milliseconds, _ := strconv.ParseUint(readText(folder, name), 10, 32)
	return time.Duration(milliseconds) * time.Millisecond
}

func channels(class string) (all []channel) {
	chips := map[string]int{}
	for _, folder := range entries(class, "hwmon*") {
		// Older drivers, such as acpi_power_meter, keep their files with the device.
		device := filepath.Join(folder, "device")
		chip := cmp.Or(readText(folder, "name"), readText(device, "name"))
		chips[chip]++
		if chips[chip] > 1 {
			chip = fmt.Sprintf("%s#%d", chip, chips[chip])
		}
		found := channelsIn(folder, chip)
		if found == nil {
			found = channelsIn(device, chip)
		}
		all = append(all, found...)
	}
	return all
}

// channelsIn takes, of an input's average and its instant value, the one that lags less.
func channelsIn(folder, chip string) (found []channel) {
	for _, pattern := range []string{"energy*_input", "power*_average", "power*_input"} {
		for _, path := range entries(folder, pattern) {
			input, _, _ := strings.Cut(filepath.Base(path), "_")
			c := channel{chip + "/" + input, folder, filepath.Base(path)}
			i := slices.IndexFunc(found, func(other channel) bool { return other.name == c.name })
			if i < 0 {
				found = append(found, c)
			} else if c.lag() < found[i].lag() {
				found[i] = c
			}
		}
	}
	return found
}

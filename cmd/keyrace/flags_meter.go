package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/suggest"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

const maxWatts = 1e6

// meterFlags say whether and how energy is measured.
type meterFlags struct {
	energy.Request
	on    bool
	watts float64
	// windows is how long each op runs without --time, if not the default.
	windows time.Duration
}

func (f *meterFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.on, "energy", false, "measure joules per op too, for --time or 10s an op")
	flags.Float64Var(&f.watts, "watts", 0, "where energy is not measured, estimate it as the time at `W` watts")
	flags.StringVar(&f.Meter, "meter", "", "powercap, perf, battery or hwmon:SENSOR (default the first that works)")
	complete(cmd, "meter", energy.Kinds)
	registerSysfs(cmd, &f.Sysfs)
	registerDomain(cmd, &f.Domain)
}

func registerSysfs(cmd *cobra.Command, root *string) {
	cmd.Flags().StringVar(root, "sysfs", "/sys", "look for meters under `DIR`")
}

func checkSysfs(cmd *cobra.Command, root string) error {
	if info, err := os.Stat(root); cmd.Flags().Changed("sysfs") && (err != nil || !info.IsDir()) {
		return fmt.Errorf("--sysfs: %s is not a folder", root)
	}
	return nil
}

func registerDomain(cmd *cobra.Command, domain *powerlog.Domain) {
	cmd.Flags().StringVar((*string)(domain), "domain", "", "package, cores, gpu, dram or system (default package, else system)")
	var names []string
	for _, d := range powerlog.Domains {
		names = append(names, string(d))
	}
	complete(cmd, "domain", names)
}

func checkDomain(domain *powerlog.Domain) (err error) {
	if *domain != "" {
		*domain, err = suggest.OneOf("domain", string(*domain), powerlog.Domains)
	}
	return err
}

func (f *meterFlags) check(cmd *cobra.Command) error {
	if inRange := f.watts > 0 && f.watts <= maxWatts; cmd.Flags().Changed("watts") && !inRange {
		return errors.New("--watts must be above zero and at most a million, such as 15")
	}
	if !f.on && (f.Meter != "" || f.Domain != "") {
		return errors.New("--meter and --domain need --energy")
	}
	return cmp.Or(checkSysfs(cmd, f.Sysfs), checkDomain(&f.Domain))
}

// attach adds windows and a meter to a race's options, as the flags ask. finish
// must be called after the race, and gives the results, if any, their energy.
func (f *meterFlags) attach(options *bench.Options) (finish func(*bench.Results), err error) {
	var measurement *energy.Measurement
	if f.on {
		measurement, err = f.Attach(options, f.windows)
		if err != nil {
			return nil, err
		}
		if measurement.Absent != nil {
			printMessage("no meter found; recording when each op runs, so that a power log can be laid over it")
		}
	}
	return func(results *bench.Results) {
		if measurement != nil {
			measurement.Finish(results)
		}
		if results != nil && f.watts > 0 {
			energy.Assume(results, f.watts)
		}
	}, nil
}

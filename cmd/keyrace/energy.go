package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/study/registry"
)

func energyCommand() *cobra.Command {
	var log energy.Log
	var out outputFlags
	var resultsPath string
	cmd := &cobra.Command{
		Use:   "energy LOG",
		Short: "Add up a power log, or lay it over a race",
		Long: "Add up a log of Intel Power Gadget, turbostat, perf stat, powermetrics or HWiNFO, or CSV such as\n" +
			"time,watts. With --results, give each op of a race that ran with --energy its joules.\n" +
			"A log may have any size, and a line up to 1 MB. The name - is standard input.",
		Example: "  keyrace energy meter.csv\n  keyrace energy meter.csv --results race.json --out race.json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if cmd.Flags().Changed("interval") && log.Interval <= 0 {
				return errors.New("--interval must be above zero, such as 5s")
			}
			out.notResults = resultsPath == ""
			if err := cmp.Or(checkDomain(&log.Domain), out.protect(paths[0])); err != nil {
				return err
			}
			if out.notResults && out.format.Name == "html" {
				return errors.New("a log's totals have no html form; choose another format, or lay the log over a race with --results")
			}
			ctx := cmd.Context()
			file, err := readInterruptibly(ctx, func() (*os.File, error) { return openLog(paths[0]) })
			if err != nil {
				return err
			}
			defer file.Close()
			log.Reader, log.Name = file, filepath.Base(file.Name())
			log.Placed = cmd.Flags().Changed("offset")
			if resultsPath != "" {
				return layLog(ctx, log, paths[0], resultsPath, &out)
			}
			summary, err := readInterruptibly(ctx, log.Summarize)
			if err != nil {
				return fmt.Errorf("%s: %w", paths[0], err)
			}
			return out.print(summary.Warnings, func(f render.Format, w io.Writer) error { return f.WritePowerLog(w, summary) })
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&resultsPath, "results", "", "lay the log over the windows of the race saved in `FILE`")
	flags.DurationVar(&log.Interval, "interval", 0, "the time between rows, for a log with no times")
	flags.StringVar(&log.Column, "column", "", "the `NAME` or number of the column of power, energy or current")
	flags.StringVar(&log.Unit, "unit", "", "that column's `UNIT`, such as mW, J or mA")
	flags.Float64Var(&log.Volts, "volts", 0, "the voltage, for a column of current")
	flags.Float64Var(&log.PowerFactor, "power-factor", 0, "the share of volts times amperes that is power, for a current on mains")
	flags.StringVar(&log.Gaps, "gaps", "", "for time with no rows: skip to leave it out, or join to interpolate")
	flags.StringVar(&log.Counts, "counts", "", "whether a column of energy is running or per-row")
	flags.StringVar(&log.TimeColumn, "time-column", "", "the `NAME` or number of the column of times")
	flags.StringVar(&log.TimeUnit, "time-unit", "", "that column's `UNIT`, such as ms, days, mm:ss or hh:mm")
	flags.StringVar(&log.Decimal, "decimal", "", "the decimal mark: point or comma")
	flags.StringVar(&log.Device, "device", "", "read the rows of the device `NAME`, where several take turns")
	flags.DurationVar(&log.Offset, "offset", 0, "add to the log's times; for a log that counts from 0, when 0 was after the race's start")
	registerDomain(cmd, &log.Domain)
	out.register(cmd)
	return cmd
}

func openLog(path string) (*os.File, error) {
	if path == "-" {
		return os.Stdin, nil
	}
	return os.Open(path)
}

// layLog fills in the energy of saved results, and judges their study again.
func layLog(ctx context.Context, log energy.Log, logPath, resultsPath string, out *outputFlags) error {
	results, err := readResults(ctx, resultsPath)
	if err != nil {
		return err
	}
	if err := energy.CheckWindows(results); err != nil {
		return fmt.Errorf("%s: %w", resultsPath, err)
	}
	err = interruptibly(ctx, func() error { return log.LayOver(results) })
	if err != nil {
		return fmt.Errorf("%s: %w", logPath, err)
	}
	if results.Study != nil {
		if s, err := registry.Named(results.Study.Name); err == nil {
			s.Conclude(results)
		} else {
			results.Warn(bench.WarnOther, "The claims were not judged again: "+err.Error())
		}
	}
	return out.write(results)
}

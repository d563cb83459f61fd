package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/doctor"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/present/render"
)

func doctorCommand() *cobra.Command {
	var source sourceFlags
	var meters energy.Request
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Show the CPU, the kernels in use, the libraries and meters found, and sources of noise",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkSysfs(cmd, meters.Sysfs); err != nil {
				return err
			}
			contestants, err := source.gather(cmd.Context())
			if err != nil {
				return err
			}
			defer contestants.Close()
			page := new(render.Page)
			for _, section := range []doctor.Section{
				doctor.Machine(bench.NewResults().Machine),
				doctor.Kernels(),
				doctor.Libraries(cmd.Context(), contestants),
				doctor.Meters(meters),
				doctor.Noise(os.DirFS("/")),
				doctor.Programs(contestants),
			} {
				if len(section.Findings) == 0 {
					continue
				}
				page.Heading(section.Title)
				page.Grid(nil, section.Findings)
			}
			return page.Print(stdout)
		},
	}
	source.register(cmd)
	registerSysfs(cmd, &meters.Sysfs)
	return cmd
}

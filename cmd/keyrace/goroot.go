package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/goroot"
	"github.com/keyrace/keyrace/internal/race/submission"
)

func gorootCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "goroot",
		Short: "Print the GOROOT that keyrace go builds with",
		Long: "Prints the GOROOT that keyrace go builds with in this folder, and makes it if need be.\n" +
			"It is for tools that run the go command themselves: put its bin first in PATH.",
		Example:          "  root=$(keyrace goroot) && export GOROOT=$root PATH=$root/bin:$PATH GOTOOLCHAIN=local",
		Args:             cobra.NoArgs,
		PersistentPreRun: keepEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) error {
			root, err := goroot.Prepare(cmd.Context(), os.Getenv(submission.CacheVariable), nil)
			if err != nil {
				return err
			}
			if root.Switch != "" {
				warn([]string{"GOTOOLCHAIN=" + root.Switch + " lets the go command switch to a toolchain without keyrace's code; set GOTOOLCHAIN=local where you use this folder"})
			}
			_, err = fmt.Fprintln(stdout, root.Dir)
			return err
		},
	}
}

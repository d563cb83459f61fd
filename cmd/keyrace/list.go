package main

import (
	"github.com/spf13/cobra"
)

func listCommand() *cobra.Command {
	var source sourceFlags
	out := outputFlags{notResults: true}
	cmd := &cobra.Command{
		Use:               "list [PATTERN...]",
		Short:             "List schemes with their sizes, security, status and sources",
		Example:           "  keyrace list\n  keyrace list ml-kem --format json",
		ValidArgsFunction: completeSchemes,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if err := out.check(); err != nil {
				return err
			}
			contestants, err := source.gather(cmd.Context())
			if err != nil {
				return err
			}
			defer contestants.Close()
			if err := out.protect(contestants.Inputs()...); err != nil {
				return err
			}
			listing, err := contestants.Listing(patterns)
			if err != nil {
				return err
			}
			return out.write(listing)
		},
	}
	source.register(cmd)
	out.register(cmd)
	return cmd
}

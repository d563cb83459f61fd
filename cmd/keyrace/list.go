package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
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
			field, err := source.gather(cmd.Context())
			if err != nil {
				return err
			}
			defer field.Close()
			if err := out.protect(field.Inputs()...); err != nil {
				return err
			}
			listing := bench.NewResults()
			if listing.Schemes, err = field.Schemes(patterns); err != nil {
				return err
			}
			for i := range listing.Schemes {
				scheme := &listing.Schemes[i]
				for _, impl := range field.Implementations {
					if impl.Scheme.Name == scheme.Name && !slices.Contains(scheme.Impls, impl.Name) {
						scheme.Impls = append(scheme.Impls, impl.Name)
					}
				}
			}
			warnOfLeftOut(listing, field)
			return out.write(listing)
		},
	}
	source.register(cmd)
	out.register(cmd)
	return cmd
}

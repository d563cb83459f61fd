package main

import (
	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

func runCommand() *cobra.Command {
	var flags raceFlags
	var messages []string
	cmd := &cobra.Command{
		Use:   "run [PATTERN...]",
		Short: "Race schemes against each other",
		Long: "Race schemes, from every implementation at hand. A pattern is a scheme's name, a glob or a\n" +
			"family. With none, the common key exchanges and signatures race, in about 15 seconds.",
		Example: "  keyrace run\n" +
			"  keyrace run ml-kem-768 --isa generic,avx2 --impl keyrace\n" +
			"  keyrace run ml-dsa-65 ed25519 --message 32,1kB,1MB\n" +
			"  keyrace run 'rsa-*' x25519 --op decaps --out results.json",
		ValidArgsFunction: completeSchemes,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if err := flags.check(cmd); err != nil {
				return err
			}
			sizes, err := parseMessageSizes(messages)
			if err != nil {
				return err
			}
			flags.options.MessageBytes = sizes
			contestants, err := flags.source.gather(cmd.Context())
			if err != nil {
				return err
			}
			defer contestants.Close()
			if err := contestants.Narrow(patterns, flags.impls); err != nil {
				return err
			}
			if len(patterns) == 0 {
				contestants.Shorten()
				flags.output.overview = flags.ops == nil && messages == nil
			}
			return flags.race(cmd.Context(), contestants, bench.Run, func(*bench.Results) {})
		},
	}
	flags.register(cmd)
	cmd.Flags().StringSliceVar(&messages, "message", nil, "`SIZES` of the message to sign or encrypt, such as 32,1kB,1MB (default 32)")
	return cmd
}

func completeSchemes(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	for _, entry := range catalog.Entries() {
		names = append(names, entry.Name)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/goroot"
	"github.com/keyrace/keyrace/internal/race/submission"
)

func goCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "go ARG...",
		Short: "Run the go command with keyrace's kernels inside the standard library",
		Long: "Runs your own go command, 1.26 or 1.27, with keyrace's code under crypto/mlkem, crypto/ecdh's\n" +
			"X25519 and crypto/mldsa, and so under crypto/tls. That code has not been audited.\n" +
			"Your source, your go.mod and your Go installation do not change.",
		Example:            "  keyrace go build ./...\n  keyrace go test ./...",
		DisableFlagParsing: true,
		PersistentPreRun:   keepEnvironment,
		RunE: func(cmd *cobra.Command, args []string) error {
			root, err := goroot.Prepare(cmd.Context(), os.Getenv(submission.CacheVariable), args)
			if err != nil {
				return err
			}
			return root.Exec(args)
		},
	}
}

// keepEnvironment takes the place of the root command's checks and changes of the
// environment, which here belongs to the go command and to what that runs.
func keepEnvironment(*cobra.Command, []string) {}

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/keyrace/keyrace/internal/race/lineup"
)

// sourceFlags say where contestants come from.
type sourceFlags struct{ lineup.Request }

func (f *sourceFlags) register(cmd *cobra.Command) {
	f.registerSubmissions(cmd)
	cmd.Flags().StringArrayVar(&f.Libraries, "lib", nil,
		"race the C library `FILE`, shared or static, such as a libcrypto, libwolfssl or libmlkem.a (repeatable)")
	f.registerCommands(cmd)
}

func (f *sourceFlags) registerCommands(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.Commands, "exec", nil,
		"add the program that `COMMAND` starts, in any language; docs/exec.md has its protocol (repeatable)")
}

func (f *sourceFlags) registerSubmissions(cmd *cobra.Command) {
	flags, options := cmd.Flags(), &f.Submissions
	flags.DurationVar(&f.Timeout, "timeout", time.Minute, "limit on one call in a child process")
	flags.StringArrayVar(&options.Folders, "submission", nil,
		"compile the NIST-API code in or below `DIR`; this runs that code with your rights (repeatable)")
	flags.StringArrayVar(&options.Compilers, "cc", nil, "compile submissions with `COMMAND`; repeat it to race compilers (default $CC or cc)")
	flags.StringArrayVar(&options.CFlags, "cflags", nil, "more `FLAGS` for the compiler, after -O3 -march=native")
	flags.StringArrayVar(&options.LDFlags, "ldflags", nil, "more `FLAGS` for the linker")
	flags.StringArrayVar(&options.Exclude, "exclude", nil, "leave out a submission's source files that match `GLOB` (repeatable)")
	options.Progress = func(number, total int, folder string) {
		if total > 1 || term.IsTerminal(int(os.Stderr.Fd())) {
			printMessage(fmt.Sprintf("building %s (%d of %d)", folder, number, total))
		}
	}
}

func (f *sourceFlags) checkTimeout() error {
	if f.Timeout <= 0 {
		return errors.New("--timeout must be above zero, such as 60s")
	}
	return nil
}

// gather returns every implementation at hand.
func (f *sourceFlags) gather(ctx context.Context) (*lineup.Lineup, error) {
	if err := f.checkTimeout(); err != nil {
		return nil, err
	}
	if f.Children == nil {
		f.Children = children{}
	}
	return lineup.Gather(ctx, f.Request)
}

// complete offers a flag's values to the shell.
func complete(cmd *cobra.Command, flag string, values []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// unstartedFailure returns a failure if a program of --exec could not take part. It has no rows to fail.
func unstartedFailure(contestants *lineup.Lineup) error {
	if count := len(contestants.Unstarted()); count > 0 {
		return failure{fmt.Errorf("%d of %d programs could not take part", count, len(contestants.Programs))}
	}
	return nil
}

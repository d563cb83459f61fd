// Command keyrace measures what key exchanges cost on this machine.
package main

import (
	"context"
	"crypto/fips140"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/base/suggest"
	"github.com/keyrace/keyrace/internal/base/version"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/submission"
)

// The exit statuses other than 0.
const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// A failure is a check that failed or an op that erred. Any other error is taken
// to be bad usage or input.
type failure struct{ error }

func main() { os.Exit(execute()) }

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the program at once.

	err := rootCommand().ExecuteContext(ctx)
	if stdout.err != nil && !errors.Is(err, stdout.err) {
		err = errors.Join(err, stdout.err)
	}
	if err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	if folders, ok := errors.AsType[*submission.Failures](err); ok {
		warn(folders.Causes)
	}
	printMessage(err.Error())
	if _, failed := errors.AsType[failure](err); failed {
		return exitFailed
	}
	return exitBadInput
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "keyrace",
		Short: "Measure what key exchanges cost on this machine",
		Long: "keyrace measures what post-quantum and classical key exchanges cost on this machine,\n" +
			"in its own code and in other libraries', under one fair method. Start with: keyrace run",
		Version:       version.Keyrace(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			if err := dynlib.CleanSearchPaths(); err != nil {
				return err
			}
			if fips140.Enforced() {
				return errors.New("keyrace runs cryptography that FIPS 140-only mode does not allow; take fips140=only out of GODEBUG for this command")
			}
			if level := os.Getenv(cpu.Override); level != "" {
				_, err := suggest.OneOf(cpu.Override, level, cpu.Levels)
				return err
			}
			return nil
		},
	}
	root.SetOut(stdout)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	root.AddCommand(
		runCommand(),
		listCommand(),
		verifyCommand(),
		studyCommand(),
		showCommand(),
		reportCommand(),
		compareCommand(),
		chooseCommand(),
		planCommand(),
		serveCommand(),
		handshakeCommand(),
		energyCommand(),
		doctorCommand(),
		goCommand(),
		gorootCommand(),
		childCommand(),
		planServerCommand(),
		libraryChildCommand(),
	)
	return root
}

func warn(warnings []string) {
	for _, warning := range warnings {
		printMessage("warning: " + warning)
	}
}

// printMessage writes a warning, an error or a note of progress to standard error.
func printMessage(text string) { fmt.Fprintln(os.Stderr, "keyrace:", render.Plain(text)) }

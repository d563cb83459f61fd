package main

import (
	"os"
	"os/exec"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/child"
	"github.com/keyrace/keyrace/internal/race/foreign"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/registry"
)

const childName, libraryChildName = "child", "child-library"

// children starts this program again with one of the hidden commands below. It
// implements lineup.Children.
type children struct {
	// study names the study whose code is raced, if any.
	study string
}

func (c children) Own() *exec.Cmd {
	if c.study == "" {
		return selfCommand(childName)
	}
	return selfCommand(childName, c.study)
}

func (children) LibraryFiles(paths ...string) *exec.Cmd {
	return selfCommand(append([]string{libraryChildName, "--"}, paths...)...)
}

func (children) SystemLibrary(kind string) *exec.Cmd {
	return selfCommand(libraryChildName, "--find", kind)
}

// selfCommand returns this program as a command.
func selfCommand(arguments ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		return &exec.Cmd{Err: err} // Start returns it.
	}
	return exec.Command(self, arguments...)
}

// childCommand is how keyrace runs itself at another level of kernels.
func childCommand() *cobra.Command {
	return &cobra.Command{
		Use:    childName + " [STUDY]",
		Hidden: true,
		Args:   cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, names []string) (err error) {
			signal.Ignore(os.Interrupt) // The parent decides when to stop.
			var s study.Study
			if len(names) > 0 {
				s, err = registry.Named(names[0])
				if err != nil {
					return err
				}
			}
			return child.Serve(s.Own(), os.Stdin, os.Stdout)
		},
	}
}

// libraryChildCommand is how keyrace keeps a C library out of its own process.
func libraryChildCommand() *cobra.Command {
	var find bool
	cmd := &cobra.Command{
		Use:    libraryChildName + " FILE... | --find KIND",
		Hidden: true,
		Args:   cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, names []string) error {
			signal.Ignore(os.Interrupt)
			requests, replies, err := child.ClaimPipes()
			if err != nil {
				return err
			}
			var impls []bench.Implementation
			switch {
			case find:
				impls, err = foreign.Find(names[0])
			case len(names) > 1:
				impls, err = foreign.OpenHybrids(names)
			default:
				impls, err = foreign.Open(names[0])
			}
			if err != nil {
				return child.Refuse(err, requests, replies)
			}
			return child.Serve(impls, requests, replies)
		},
	}
	cmd.Flags().BoolVar(&find, "find", false, "seek a kind of library on the system's library path")
	return cmd
}

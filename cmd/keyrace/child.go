package main

import (
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/race/child"
	"github.com/keyrace/keyrace/internal/race/foreign"
	"github.com/keyrace/keyrace/internal/study"
)

const childName, libraryChildName = "child", "child-library"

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
				if s, err = study.Named(names[0]); err != nil {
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
		Use:    libraryChildName + " FILE | --find KIND",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, names []string) error {
			signal.Ignore(os.Interrupt)
			requests, replies, err := child.ClaimPipes()
			if err != nil {
				return err
			}
			load := foreign.Open
			if find {
				load = foreign.Find
			}
			impls, err := load(names[0])
			if err != nil {
				return child.Refuse(err, requests, replies)
			}
			return child.Serve(impls, requests, replies)
		},
	}
	cmd.Flags().BoolVar(&find, "find", false, "seek a kind of library on the system's library path")
	return cmd
}

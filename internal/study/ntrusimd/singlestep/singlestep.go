// Package singlestep counts the instructions in pieces of Go code, in a
// second copy of this program. It needs no performance counters, so it works in
// virtual machines and emulators, but only on Linux for amd64, and where a
// process may trace its child. A step takes tens of microseconds.
package singlestep

import (
	"fmt"
	"os"
)

// programVariable names, in the child's environment, the Program to run.
const programVariable = "KEYRACE_SINGLE_STEP"

// A Program is what the child runs in place of main.
type Program struct{ name string }

// Register returns a Program that runs main, which calls [Region] on each piece
// to count. Register must be called while packages are initialised, because only
// then is the goroutine sure to be on the thread that the parent traces. In the
// child it does not return.
func Register(name string, main func(args []string) error) Program {
	if os.Getenv(programVariable) == name {
		if err := main(os.Args[1:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	return Program{name}
}

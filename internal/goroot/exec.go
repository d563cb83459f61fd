package goroot

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
)

// Exec turns this process into the Root's go command, so that the streams, the signals
// and the exit status are that command's own. It returns only if the command cannot start.
func (r Root) Exec(args []string) error {
	command := r.Command(args...)
	if runtime.GOOS != "windows" {
		return syscall.Exec(command.Path, command.Args, command.Environ())
	}
	// Windows cannot replace a process. Its console sends Ctrl-C to the child too.
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := command.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return err
	}
	os.Exit(command.ProcessState.ExitCode())
	return nil
}

// Command returns the Root's go command. The toolchain has been picked already, and
// another would bring its own standard library, so the command may not switch.
func (r Root) Command(args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(r.Dir, executable("bin/go")), args...)
	command.Env = append(os.Environ(), "GOROOT="+r.Dir, "GOTOOLCHAIN=local")
	return command
}

// executable returns the name of a program's file.
func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

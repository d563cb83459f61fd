//go:build unix && !linux

package child

import (
	"os/exec"
	"syscall"
)

// bindToParent gives the child a process group of its own. If the parent dies, the
// child ends itself when its standard input closes.
func bindToParent(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

package child

import (
	"os/exec"
	"syscall"
)

// bindToParent has the kernel end the child with its parent. It gives the child a
// process group of its own, which also keeps Ctrl-C from reaching it first.
func bindToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

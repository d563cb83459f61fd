package child

import (
	"os"
	"os/exec"
	"syscall"
)

// bindToParent has the kernel end the child with its parent, and keeps Ctrl-C
// from reaching it first.
func bindToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

// kill ends the child and whatever it started, unless they are gone already.
func kill(child *os.Process) {
	_ = syscall.Kill(-child.Pid, syscall.SIGKILL) // its process group
	_ = child.Kill()
}

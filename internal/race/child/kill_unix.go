//go:build unix

package child

import (
	"os"
	"syscall"
)

// kill ends the child and whatever it started, unless they are gone already.
func kill(child *os.Process) {
	_ = syscall.Kill(-child.Pid, syscall.SIGKILL) // its process group
	_ = child.Kill()
}

//go:build !unix

package child

import (
	"os"
	"os/exec"
)

// bindToParent has nothing to ask of this system. The child ends itself when its
// standard input closes.
func bindToParent(*exec.Cmd) {}

// kill ends the child, unless it is gone already.
func kill(child *os.Process) { _ = child.Kill() }

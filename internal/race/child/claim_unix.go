//go:build unix

package child

import (
	"os"

	"golang.org/x/sys/unix"
)

// ClaimPipes moves the child's pipes off its standard input and output, and puts
// the null device there. C code can then print what it likes.
func ClaimPipes() (requests, replies *os.File, err error) {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, nil, err
	}
	defer null.Close()
	var pipes [2]*os.File
	for standard := range pipes {
		moved, err := unix.FcntlInt(uintptr(standard), unix.F_DUPFD_CLOEXEC, 0)
		if err != nil {
			return nil, nil, err
		}
		if err := unix.Dup2(int(null.Fd()), standard); err != nil {
			return nil, nil, err
		}
		pipes[standard] = os.NewFile(uintptr(moved), "pipe")
	}
	return pipes[0], pipes[1], nil
}

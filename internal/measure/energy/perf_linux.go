package energy

import (
	"encoding/binary"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// openEvent counts an event on one CPU, for every process. A count is scale joules.
func openEvent(kind uint32, config uint64, cpu int, scale float64) (sensor, error) {
	const anyProcess, noGroup = -1, -1
	event := &unix.PerfEventAttr{Type: kind, Size: unix.PERF_ATTR_SIZE_VER0, Config: config}
	fd, err := unix.PerfEventOpen(event, anyProcess, cpu, noGroup, unix.PERF_FLAG_FD_CLOEXEC)
	if err != nil {
		return sensor{}, os.NewSyscallError("perf_event_open", err)
	}
	file := os.NewFile(uintptr(fd), "perf event")
	return sensor{
		read: func() (float64, error) {
			var count [8]byte
			_, err := io.ReadFull(file, count[:])
			return scale * float64(binary.NativeEndian.Uint64(count[:])), err
		},
		close: func() { _ = file.Close() }, // It was only read.
	}, nil
}

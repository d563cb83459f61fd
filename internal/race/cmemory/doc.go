// Package cmemory measures the stack and the heap that a loaded C library uses, which
// Go's counters do not see. It changes nothing that outlasts a measurement, so timed
// calls run as they would without it. It works on Linux.
package cmemory

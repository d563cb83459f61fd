//go:build !linux

package foreign

// stopInterruptions needs Linux's scheduling policies.
func stopInterruptions() {}

//go:build !purego

package mlkem

// callWithMemory is how withMemory, in assembly, calls a Go closure.
//
//nolint:unused // The assembly calls it.
func callWithMemory(f func(*workspaceMemory), m *workspaceMemory) { f(m) }

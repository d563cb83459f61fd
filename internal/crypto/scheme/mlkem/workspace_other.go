//go:build !amd64 || purego

package mlkem

// withMemory calls f with memory on the stack. It must be inlined, or the memory
// would move to the heap.
func withMemory(f func(*workspaceMemory)) { f(new(workspaceMemory)) }

// Package scratch lends workspaces to operations that would otherwise keep tens of
// kilobytes on the stack. A goroutine keeps the stack that it once grew, and a server
// has a goroutine for each connection, but needs a workspace only for each operation
// that is running.
//
// Take a workspace and defer its return, so that a panic too wipes it:
//
//	var workspaces scratch.Pool[workspace]
//
//	w := workspaces.Get()
//	defer workspaces.Put(w)
//
// Nothing may point into a workspace after it is returned, so copy results out. A pointer
// that is stored in a workspace moves what it points to, such as a key, to the heap.
//
// A workspace of 512 bytes or more that holds no pointer starts on a cache line, because
// of the sizes in which Go allocates. That is for speed: no kernel may depend on it.
package scratch

import "sync"

// A Pool holds idle workspaces, until the collector frees them. Its zero value is ready
// for use by any number of goroutines.
type Pool[T any] struct{ idle sync.Pool }

// Get returns a workspace that nobody else has. It is all zero, unless the pool is
// given workspaces by [Pool.PutWiped].
func (p *Pool[T]) Get() *T {
	if w, ok := p.idle.Get().(*T); ok {
		return w
	}
	return new(T)
}

// Put zeroes all of w and returns it to the pool.
func (p *Pool[T]) Put(w *T) {
	var zero T
	*w = zero
	p.idle.Put(w)
}

// PutWiped returns w to the pool as it is, for operations so short that zeroing public
// values would show in their time. The caller has cleared every secret in w, and each user
// of the pool must write a byte before a result depends on it.
func (p *Pool[T]) PutWiped(w *T) { p.idle.Put(w) }

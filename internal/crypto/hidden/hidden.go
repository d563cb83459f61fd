// Package hidden holds a secret where package fmt does not look.
//
// A String or Format method is not enough. fmt calls no method of a value in an
// unexported field, nor while it reports a verb that does not suit its argument,
// and in that report it follows one pointer to a struct, array, slice or map.
package hidden

// A Pointer is a *T that fmt prints as an address at most, because fmt never follows
// a pointer to a pointer. The zero value is nil.
type Pointer[T any] struct{ p **T }

// New hides p.
func New[T any](p *T) Pointer[T] { return Pointer[T]{&p} }

// Get returns the pointer that was hidden.
func (h Pointer[T]) Get() *T {
	if h.p == nil {
		return nil
	}
	return *h.p
}

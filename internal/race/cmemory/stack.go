//go:build !noforeign && linux && !android && (amd64 || arm64)

package cmemory

import (
	"runtime"
	"slices"
	"unsafe"

	"github.com/keyrace/keyrace/internal/race/dynlib"
)

const (
	paint = 0xa5c3_5a3c_a5c3_5a3c
	// maxDepth is the usual size of a thread's stack.
	maxDepth = 8 << 20
	// reserve is left alone at the bottom of the stack.
	reserve = 64 << 10
)

// stackPointerWord is where glibc's ucontext_t has the stack pointer.
var stackPointerWord = map[string]int{"amd64": 20, "arm64": 54}[runtime.GOARCH]

// unusedStack returns the part of this thread's stack that lies below a call into C.
func unusedStack() []uint64 {
	getcontext, getAttributes := libc("getcontext"), libc("pthread_getattr_np")
	if getcontext == 0 || getAttributes == 0 {
		return nil
	}
	// Both are larger than the types that they stand for.
	context, attributes := make([]dynlib.Pointer, 1024), make([]dynlib.Pointer, 32)
	if getcontext.Int(dynlib.Array(context)) != 0 || getAttributes.Int(libc("pthread_self").Call(), dynlib.Array(attributes)) != 0 {
		return nil
	}
	defer libc("pthread_attr_destroy").Call(dynlib.Array(attributes))
	var bottom, size dynlib.Pointer
	libc("pthread_attr_getstack").Call(dynlib.Array(attributes), dynlib.Ref(&bottom), dynlib.Ref(&size))
	top := context[stackPointerWord]
	if top <= bottom+reserve || top > bottom+size {
		return nil
	}
	words := min(top-bottom-reserve, maxDepth) / 8
	return unsafe.Slice(dynlib.At[uint64](top-8*words), words)
}

// stackDepth paints the unused stack, calls run n times, and finds the deepest word that
// changed. The depth is nil if the stack cannot be found, or if a call reached the end of the paint.
func stackDepth(run func() error, n int) (*int, error) {
	stack := unusedStack()
	// Go's runtime uses this stack too, but only while this goroutine is not running.
	for i := range stack {
		stack[i] = paint
	}
	for range n {
		beginCountedCall()
		if err := run(); err != nil {
			return nil, err
		}
	}
	untouched := slices.IndexFunc(stack, func(word uint64) bool { return word != paint })
	if untouched <= 0 {
		return nil, nil
	}
	return new(8 * (len(stack) - untouched)), nil
}

// Package dynlib loads C libraries and calls their functions, without cgo. A
// fault in such a function ends the process, so only child processes use it.
package dynlib

import (
	"fmt"
	"reflect"
	"sync"
	"unsafe"
)

// A Library is a loaded C library. It stays loaded until the process ends.
type Library struct{ handle uintptr }

// AddressPrefix begins the name of a variable that holds a symbol's address. A library
// that was linked from an archive has those, as it cannot export what the archive hides.
const AddressPrefix = "keyrace_address_of_"

// Symbol returns the address of a function or variable, or null.
func (l Library) Symbol(name string) Pointer {
	if variable := l.exported(AddressPrefix + name); variable != 0 {
		return *At[Pointer](variable)
	}
	return l.exported(name)
}

// Has reports whether the library, or one that it depends on, has a symbol.
func (l Library) Has(symbol string) bool { return l.Symbol(symbol) != 0 }

// Bind sets each field of *functions, a struct of [Func] values, to the function
// whose name the field has. A tag such as `c:"__gmpz_init"` gives another name.
func (l Library) Bind(functions any) error { return l.BindPrefixed("", functions) }

// BindPrefixed is like [Library.Bind], with a prefix before each name.
func (l Library) BindPrefixed(prefix string, functions any) error {
	for field, value := range reflect.ValueOf(functions).Elem().Fields() {
		name, tagged := field.Tag.Lookup("c")
		if !tagged {
			name = field.Name
		}
		address := l.Symbol(prefix + name)
		if address == 0 {
			return fmt.Errorf("it has no function %s", prefix+name)
		}
		value.Set(reflect.ValueOf(Func(address)))
	}
	return nil
}

// A Pointer is an address in C's memory.
type Pointer uintptr

// At returns the value that p points to.
func At[T any](p Pointer) *T { return *(**T)(unsafe.Pointer(&p)) }

// AddressOf returns where a slice begins, for a struct that C reads. The caller must
// keep the slice in a variable on the heap for as long as C may use it.
func AddressOf(data []byte) Pointer { return Pointer(unsafe.Pointer(unsafe.SliceData(data))) }

// Release frees what p points to, if it is not null, and makes it null.
func (p *Pointer) Release(free Func) {
	if *p != 0 {
		free.Call(*p)
		*p = 0
	}
}

// Text returns the C string that p points to, or "" if p is null.
func (p Pointer) Text() string {
	var text []byte
	for ; p != 0 && *At[byte](p) != 0; p++ {
		text = append(text, *At[byte](p))
	}
	return string(text)
}

// CString returns text with a zero byte after it.
func CString(text string) []byte { return append([]byte(text), 0) }

// A Func is a C function that is not variadic and takes no floats or structs.
type Func uintptr

// Ref returns *p as an argument.
func Ref[T any](p *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p)) }

// Array returns the address of a slice's elements as an argument, or null if it has none.
func Array[T any](elements []T) []byte {
	if len(elements) == 0 {
		return nil
	}
	return Ref(&elements[0])
}

// A frame holds a call's arguments. held keeps Go's memory alive, and on the
// heap, which unlike a stack never moves.
type frame struct {
	words [8]uintptr
	held  [8]*byte
}

var frames = sync.Pool{New: func() any { return new(frame) }}

// Call returns the function's result as a pointer or a size_t. An argument is
// nil, an int, a [Pointer], a string or a []byte; see also [Ref] and [Array]. The
// function must not keep Go's memory. Only a string costs an allocation.
func (f Func) Call(arguments ...any) Pointer {
	in := frames.Get().(*frame)
	for i, argument := range arguments {
		switch a := argument.(type) {
		case nil:
		case int:
			in.words[i] = uintptr(a)
		case Pointer:
			in.words[i] = uintptr(a)
		case []byte:
			in.held[i] = unsafe.SliceData(a)
		case string:
			in.held[i] = &CString(a)[0]
		default:
			panic("dynlib: an argument has a type that C cannot take")
		}
		if in.held[i] != nil {
			in.words[i] = uintptr(unsafe.Pointer(in.held[i]))
		}
	}
	result := call(uintptr(f), in.words[:len(arguments)])
	*in = frame{}
	frames.Put(in)
	return Pointer(result)
}

// Int calls a function that returns an int.
func (f Func) Int(arguments ...any) int { return int(int32(f.Call(arguments...))) }

// Package secret tells the constant-time checks which bytes are secret, and which
// have become public. Shipped code never imports it: the checks insert the calls.
//
// Under valgrind's memcheck a secret is "undefined" memory, and so is all that is
// computed from it. For comparing traces, what one run publishes is recorded, and
// forced on later runs, so that runs with different secrets share all public values.
package secret

import "unsafe"

// Valgrind's client requests, from valgrind.h, memcheck.h and ../testdata/addresses.c.
const (
	changeErrorDisablement = 0x1801
	makeUndefined          = 'M'<<24 | 'C'<<16 + 1
	makeDefined            = 'M'<<24 | 'C'<<16 + 2
	getValidity            = 'M'<<24 | 'C'<<16 + 8
	recordTrace            = 'K'<<24 | 'R'<<16
)

var (
	published []byte // all that the recorded run published
	position  int
	replaying bool
)

// Record begins a run whose public values are kept.
func Record() { published, replaying = published[:0], false }

// Replay begins a run that is given the public values of the recorded one.
func Replay() { position, replaying = 0, true }

func address(p []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(p))) }

// Mark makes p secret.
func Mark(p []byte) { request(&[6]uintptr{makeUndefined, address(p), uintptr(len(p))}) }

// Forget makes a range of addresses public, without recording it.
func Forget(start, end uintptr) { request(&[6]uintptr{makeDefined, start, end - start}) }

// IsMarked reports whether memcheck holds some bit of p to be secret.
func IsMarked(p []byte) bool {
	undefined := make([]byte, len(p))
	request(&[6]uintptr{getValidity, address(p), address(undefined), uintptr(len(p))})
	return string(undefined) != string(make([]byte, len(p)))
}

// Publish makes p public, and returns it.
func Publish(p []byte) []byte {
	if replaying {
		position += copy(p, published[position:][:len(p)])
		return p
	}
	request(&[6]uintptr{makeDefined, address(p), uintptr(len(p))})
	published = append(published, p...)
	return p
}

// Public is [Publish] for a []byte, or for a value without pointers.
func Public[T any](value T) T {
	if bytes, ok := any(&value).(*[]byte); ok {
		Publish(*bytes)
		return value
	}
	Publish(unsafe.Slice((*byte)(unsafe.Pointer(&value)), unsafe.Sizeof(value)))
	return value
}

// PublishRejections publishes which half-bytes of a word ML-DSA's secret sampler drops,
// but not those that it keeps. In a replayed run it makes the word fit the recorded
// pattern, so that traces of the sampler must agree.
func PublishRejections(word *uint64, eta int) {
	w := *word
	dropped := w >> 3 & (w>>2 | w>>1 | w) // above 8
	if eta == 2 {
		dropped = w >> 3 & (w >> 2) & (w >> 1) & w // 15
	}
	dropped &= 0x1111111111111111
	*word = w&^(dropped<<3) | Public(dropped)*15
}

// Trace has valgrind sum up addresses in the given memory from now on, or stop if it is nil.
func Trace(sums unsafe.Pointer) { request(&[6]uintptr{recordTrace, uintptr(sums)}) }

// Unwatched runs f with memcheck's reports off. Its results stay secret, and
// traces still take it in.
func Unwatched(f func()) {
	request(&[6]uintptr{changeErrorDisablement, 1})
	f()
	request(&[6]uintptr{changeErrorDisablement, ^uintptr(0)}) // -1 turns the reports on again.
}

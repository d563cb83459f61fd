// Package clib holds what the adapters of C libraries share: the table of their
// schemes, and the parties that are alike in all of them.
package clib

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"unsafe"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// Code is a library's implementations, by their schemes' names in the catalog.
type Code map[string]bench.Implementation

// AddKEM adds a scheme, if the catalog has it. newParty is given its sizes.
func (c Code) AddKEM(name string, newParty func(bench.Scheme) bench.KEM) {
	if entry, ok := catalog.Match(bench.Scheme{Name: name}); ok {
		c[name] = bench.Implementation{Scheme: entry.Scheme, KEM: func() bench.KEM { return newParty(entry.Scheme) }}
	}
}

// AddSigner is like [Code.AddKEM].
func (c Code) AddSigner(name string, newParty func(bench.Scheme) bench.Signer) {
	if entry, ok := catalog.Match(bench.Scheme{Name: name}); ok {
		c[name] = bench.Implementation{Scheme: entry.Scheme, Signer: func() bench.Signer { return newParty(entry.Scheme) }}
	}
}

// List returns the implementations in the order of their names.
func (c Code) List() (impls []bench.Implementation) {
	for _, name := range slices.Sorted(maps.Keys(c)) {
		impls = append(impls, c[name])
	}
	return impls
}

// ErrSize stops C from reading past the end of an input.
var ErrSize = errors.New("a key, ciphertext or signature has the wrong size")

// Zero turns the result of a function that returns 0 for success into an error.
func Zero(function string, result int) error {
	if result != 0 {
		return fmt.Errorf("%s returned %d", function, result)
	}
	return nil
}

// One turns the result of a function that returns 1 for success into an error.
func One(function string, result int) error {
	if result != 1 {
		return fmt.Errorf("%s failed", function)
	}
	return nil
}

// Buffer returns zeroed memory that begins on a cache line. It is on Go's heap, which
// never moves, so C may keep pointers into it for as long as its party holds it.
func Buffer[N ~int](size N) []byte {
	const line = 64
	memory := make([]byte, int(size)+line)
	start := int(-uintptr(unsafe.Pointer(&memory[0])) % line)
	return memory[start:][:size:size]
}

// Struct returns room for one of a library's structs, whose size depends on its release
// and its options. The largest, wolfSSL's ML-DSA key with every cache in it, needs about half.
func Struct() []byte { return Buffer(256 << 10) }

// ExpandedMLKEM returns the size of a decapsulation key in the form of FIPS 203.
func ExpandedMLKEM(scheme bench.Scheme) int { return 2*int(scheme.PublicBytes) + 32 }

// KEMBuffers are the outputs of a KEM's party.
type KEMBuffers struct{ Public, Ciphertext, Sent, Received []byte }

// NewKEMBuffers returns buffers of a scheme's sizes.
func NewKEMBuffers(scheme bench.Scheme) KEMBuffers {
	return KEMBuffers{Buffer(scheme.PublicBytes), Buffer(scheme.CiphertextBytes), Buffer(scheme.SharedBytes), Buffer(scheme.SharedBytes)}
}

// closeAll closes those of the parties that hold C's memory.
func closeAll(parties ...any) (err error) {
	for _, party := range parties {
		if closer, ok := party.(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	}
	return err
}

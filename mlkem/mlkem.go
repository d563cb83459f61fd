// Package mlkem is ML-KEM, the post-quantum key encapsulation of FIPS 203, in
// constant time and with vector kernels. Most applications should use
// ML-KEM-768: start from [GenerateKey768] and [NewEncapsulationKey768].
//
// It has the API of crypto/mlkem, name for name, so a program switches by
// changing the import path, and keys and ciphertexts pass between the two as
// bytes. The types do not, but package hpkekey adapts a private key to crypto/hpke.
// This code is unaudited, and is no part of Go's FIPS 140 module: under
// GODEBUG=fips140=only, whatever makes or uses a key returns an error, or panics if
// it has none to return.
//
// Beyond crypto/mlkem there are ML-KEM-512, private keys in FIPS 203's expanded
// form ([ExpandedDecapsulationKey768]), and forms that allocate nothing.
//
// # Without allocation
//
// A key is one flat value of 2 to 10 kB, with no pointers, and may be copied.
// The methods Generate and SetBytes fill a key in place, and AppendBytes,
// EncapsulateTo and DecapsulateTo write to the caller's memory. The constructors,
// EncapsulationKey, Encapsulate and Decapsulate are inlined, so their results
// too stay on the stack unless the caller lets them escape.
//
// # Printing
//
// Package fmt prints a private key as the name of its type. But a flat value has
// nowhere to hide its secret when fmt calls none of its methods, which happens:
//
//   - to a key held by value in an unexported field, so hold a pointer there;
//   - with a verb that does not suit the argument: %w, %p of a value, or one such as
//     %s of a struct with that pointer in an unexported field.
//
// # Zero values and goroutines
//
// A key that was never generated or parsed is refused: Bytes returns nil,
// Encapsulate panics, and the methods that can return an error do.
//
// Any number of goroutines may use one key at once. Only Generate and SetBytes
// change a key, and nothing else may use it while they run.
package mlkem

import "crypto/rand"

const (
	// SharedKeySize is the size of a shared key.
	SharedKeySize = 32

	// SeedSize is the size of the seed from which a private key is derived.
	SeedSize = 64
)

func readRandom(p []byte) {
	_, _ = rand.Read(p) // It ends the program rather than return an error.
}

// Package sizes words the error for a key or a message of the wrong length, in
// one way for all schemes.
package sizes

import (
	"errors"
	"strconv"
)

// Error says that what, such as "ciphertext", has got bytes in place of want. It
// does without fmt, which would add to every program that imports a scheme.
func Error(scheme, what string, got, want int) error {
	return errors.New(scheme + ": the " + what + " has " + strconv.Itoa(got) + " bytes; it must have " + strconv.Itoa(want))
}

// Package vectors reads files of test vectors into cases with named fields.
// What the fields mean is the business of each scheme's check.
package vectors

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"strings"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
)

// A Case is one test vector. Its methods keep the first fault that they meet,
// so a check reads as a straight list of steps, and Err has the outcome.
type Case struct {
	// Name tells the case from the others in its file.
	Name string
	// Scheme is what the case tests, in lower case.
	Scheme string
	Format Format
	// First marks the first case of a NIST file, whose cases may depend on those before.
	First bool

	fields scope
	err    error
}

// A Format is a kind of vector file.
type Format string

// The formats.
const (
	Keyrace Format = "keyrace" // {"scheme", "source", "cases"}
	ACVP    Format = "ACVP"    // NIST's validation files
	NIST    Format = "NIST"    // the known answers of a submission to NIST, in a .rsp file
)

// A SkipError says why a case cannot be checked.
type SkipError struct{ Reason string }

// Error returns the reason.
func (e *SkipError) Error() string { return e.Reason }

// Skip marks the case as one that cannot be checked.
func (c *Case) Skip(reason string) { c.Failed(&SkipError{reason}) }

// A MalformedError is a fault in a vector file, not in the code under test.
type MalformedError struct {
	Field, Problem string
}

// Error names the field and what is wrong with it.
func (e *MalformedError) Error() string { return fmt.Sprintf("field %q %s", e.Field, e.Problem) }

// Err returns the first fault: a [*MalformedError], a [*SkipError], or a failed check.
func (c *Case) Err() error { return c.err }

// Reset forgets the fault, so that another implementation can take the case.
func (c *Case) Reset() { c.err = nil }

// Failed records err, if it is the first fault, and reports whether the case
// has any.
func (c *Case) Failed(err error) bool {
	if c.err == nil {
		c.err = err
	}
	return c.err != nil
}

// Has reports whether the case has the field. Letter case never matters in a name.
func (c *Case) Has(name string) bool { return c.fields.get(name) != nil }

func field[T any](c *Case, name, kind string) T {
	value, ok := c.fields.get(name).(T)
	if !c.Has(name) {
		c.Failed(&MalformedError{name, "is missing"})
	} else if !ok {
		c.Failed(&MalformedError{name, "is not " + kind})
	}
	return value
}

// Text returns a string field.
func (c *Case) Text(name string) string { return field[string](c, name, "a string") }

// Bool returns a field that is true or false.
func (c *Case) Bool(name string) bool { return field[bool](c, name, "true or false") }

// Bytes returns a field of hex digits.
func (c *Case) Bytes(name string) []byte {
	value, err := hex.DecodeString(strings.TrimSpace(c.Text(name)))
	if err != nil {
		c.Failed(&MalformedError{name, "is not an even number of hex digits"})
	}
	return value
}

// SizedBytes returns a field of hex digits. The result has the given size even if
// the field, which is then malformed, does not.
func (c *Case) SizedBytes(name string, size int) []byte {
	value := c.Bytes(name)
	if len(value) != size {
		c.Failed(&MalformedError{name, fmt.Sprintf("does not have %d bytes", size)})
		return make([]byte, size)
	}
	return value
}

// Stream returns the randomness that a seed field stands for.
func (c *Case) Stream(name string) io.Reader { return entropy.Seeded(c.Bytes(name)) }

// Expect checks that a field holds got.
func (c *Case) Expect(name string, got []byte) {
	want := c.Bytes(name)
	if len(got) != len(want) {
		c.Failed(fmt.Errorf("field %q has %d bytes, but the result has %d", name, len(want), len(got)))
	} else if !bytes.Equal(got, want) {
		at := 0
		for got[at] == want[at] {
			at++
		}
		c.Failed(fmt.Errorf("field %q differs from the result at byte %d", name, at))
	}
}

// ExpectBool checks that a field is got.
func (c *Case) ExpectBool(name string, got bool) {
	if want := c.Bool(name); got != want {
		c.Failed(fmt.Errorf("field %q is %t, but the result is %t", name, want, got))
	}
}

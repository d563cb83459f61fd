//go:build !unix

package child

import "os"

// ClaimPipes returns the standard input and output. No C code shares them here.
func ClaimPipes() (requests, replies *os.File, err error) { return os.Stdin, os.Stdout, nil }

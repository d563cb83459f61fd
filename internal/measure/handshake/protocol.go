// Package handshake times key exchanges over TCP: in a small protocol of its own
// between two keyrace processes, or as real TLS 1.3 handshakes.
//
// Its own protocol has TLS's roles, and no security at all: it is for timing.
//
//	client: "keyrace/1 SCHEME IMPL\n"
//	server: "ok\n", or "no REASON\n"
//	        the client starts its clock, and makes a key pair
//	client: the public key
//	server: the ciphertext
//	        the client decapsulates, and stops its clock
//	server: the first 8 bytes of SHA-256 of the secret
//
// The scheme fixes the size of the two timed messages, so they need no framing,
// and nobody can send a larger one.
package handshake

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"strings"
)

const (
	greeting = "keyrace/1"
	// maxLine bounds the two lines of text.
	maxLine      = 512
	receiptBytes = 8
)

var errNotKeyrace = errors.New("the other side does not speak keyrace's protocol")

func receipt(shared []byte) []byte {
	sum := sha256.Sum256(shared)
	return sum[:receiptBytes]
}

// readLine reads a line from a reader whose buffer is maxLine bytes.
func readLine(r *bufio.Reader) (string, error) {
	line, err := r.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		return "", errNotKeyrace
	}
	return strings.TrimSuffix(string(line), "\n"), err
}

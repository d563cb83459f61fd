// Package child runs contestants in another process: keyrace at another level of
// kernels, or foreign code. The child times its own batches, so talking to it
// costs its rows nothing.
//
// Parent and child take turns sending messages over a pair of pipes. A message is
// a count and that many fields; a field is a length and that many bytes. Counts
// and lengths are 32 bits, little-endian. Numbers inside fields are decimal.
//
// A request begins with a verb. The reply's first field is empty for success, and
// otherwise says what went wrong. IMPL is a position in the answer to list, and
// PARTY is a number that the parent chose.
//
//	list                        JSON: one description for each implementation
//	time IMPL OP N THREADS      JSON: stopwatch.Batch
//	memory IMPL OP N            JSON: bench.Memory
//	release IMPL
//	keygen PARTY IMPL KIND      public key
//	encaps PARTY IMPL KIND PUBLIC                      secret, ciphertext
//	decaps PARTY IMPL KIND CIPHERTEXT                  secret
//	encrypt PARTY IMPL KIND PUBLIC MESSAGE             ciphertext
//	decrypt PARTY IMPL KIND CIPHERTEXT                 message
//	sign PARTY IMPL KIND MESSAGE                       signature
//	verify PARTY IMPL KIND PUBLIC MESSAGE SIGNATURE
//	close PARTY
package child

import (
	"encoding/binary"
	"errors"
	"io"
)

// The limits of a message.
const (
	maxFields     = 16
	maxFieldBytes = 256 << 20
)

var errGarbled = errors.New("a message between the processes is garbled, or has a field over 256 MB")

type message [][]byte

func words(texts ...string) message {
	m := make(message, len(texts))
	for i, text := range texts {
		m[i] = []byte(text)
	}
	return m
}

func (m message) writeTo(w io.Writer) error {
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(m)))
	for _, field := range m {
		data = binary.LittleEndian.AppendUint32(data, uint32(len(field)))
		data = append(data, field...)
	}
	_, err := w.Write(data)
	return err
}

// readMessage returns a message of at least one field.
func readMessage(r io.Reader) (message, error) {
	count, err := readLength(r, maxFields)
	if err != nil {
		return nil, err
	}
	if count == 0 {
		return nil, errGarbled
	}
	m := make(message, count)
	for i := range m {
		length, err := readLength(r, maxFieldBytes)
		if err != nil {
			return nil, err
		}
		m[i] = make([]byte, length)
		if _, err := io.ReadFull(r, m[i]); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func readLength(r io.Reader, limit uint32) (uint32, error) {
	var length uint32
	if err := binary.Read(r, binary.LittleEndian, &length); err != nil {
		return 0, err
	}
	if length > limit {
		return 0, errGarbled
	}
	return length, nil
}

package child

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// protocolVersion changes only if a program that follows docs/exec.md would break.
const protocolVersion = "1"

// The first word of a reply is one of these.
const (
	replyOK      = "ok"
	replyError   = "error"
	replyUnknown = "unknown"
)

// noBytes is the word for an empty string of bytes.
const noBytes = "-"

// maxErrorBytes is how much of a child's error is kept.
const maxErrorBytes = 500

// ErrUnknown is the answer of a child that lacks a request.
var ErrUnknown = errors.New("it does not know the request")

// A protocolError is a reply after which the child cannot be understood.
type protocolError struct{ error }

func protocolErrorf(format string, arguments ...any) error {
	return protocolError{fmt.Errorf(format, arguments...)}
}

// Encode returns the word for some bytes.
func Encode(data []byte) string {
	if len(data) == 0 {
		return noBytes
	}
	return hex.EncodeToString(data)
}

// Decode returns the bytes that a word stands for.
func Decode(word string) ([]byte, error) {
	if word == noBytes {
		return []byte{}, nil
	}
	data, err := hex.DecodeString(word)
	if err != nil {
		return nil, fmt.Errorf("%.40q is not an even number of hex digits", word)
	}
	return data, nil
}

// readReply returns the words after "ok", or the child's error. It refuses a line of
// over limit bytes, and stops at the beginning of one that is no reply.
func readReply(r *bufio.Reader, limit int) ([]string, error) {
	chunk, err := r.ReadSlice('\n')
	chunk = bytes.TrimPrefix(chunk, []byte("\uFEFF"))
	if len(chunk) == 0 {
		return nil, err
	}
	status, _ := cutWord(string(chunk[:min(len(chunk), 100)]))
	if status != replyOK && status != replyError && status != replyUnknown {
		return nil, protocolErrorf("it printed %.60q, which is not a reply; anything but replies must go to standard error",
			bytes.TrimRight(chunk, "\r\n"))
	}
	var line strings.Builder
	line.Write(chunk)
	for errors.Is(err, bufio.ErrBufferFull) && line.Len() <= limit {
		chunk, err = r.ReadSlice('\n')
		line.Write(chunk)
	}
	switch {
	case line.Len() > limit:
		return nil, protocolErrorf("its reply is over the limit of %d MB", limit>>20)
	case err != nil:
		return nil, err
	case r.Buffered() > 0:
		return nil, protocolErrorf("it printed more than one line in reply to a request")
	}
	_, rest := cutWord(line.String())
	switch status {
	case replyUnknown:
		return nil, ErrUnknown
	case replyError:
		return nil, childError(rest)
	}
	return strings.Fields(rest), nil
}

// cutWord returns the first word of a line, and what follows it.
func cutWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	end := strings.IndexAny(line, " \t")
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimSpace(line[end:])
}

// A childError is the text of an "error" reply. The child lives on.
type childError string

func (e childError) Error() string {
	if e == "" {
		return "it failed, and did not say why"
	}
	return strings.ToValidUTF8(string(e[:min(len(e), maxErrorBytes)]), "?")
}

// IsRefusal reports whether err is a child's "error" reply, and not a fault.
func IsRefusal(err error) bool {
	_, refused := errors.AsType[childError](err)
	return refused
}

// Fields are the words of a reply that have the form NAME=VALUE.
type Fields map[string]string

// ParseFields reads a reply of fields.
func ParseFields(words []string) (Fields, error) {
	fields := Fields{}
	for _, word := range words {
		name, value, found := strings.Cut(word, "=")
		if !found {
			return nil, fmt.Errorf("%.40q in its reply is not of the form NAME=VALUE", word)
		}
		fields[name] = value
	}
	return fields, nil
}

// maxNumber is over four years in nanoseconds. Sums of a few such numbers do not overflow.
const maxNumber = 1 << 57

// Numbers returns those of the named fields that are present.
func (f Fields) Numbers(names ...string) (map[string]int64, error) {
	numbers := map[string]int64{}
	for _, name := range names {
		text, present := f[name]
		if !present {
			continue
		}
		// Many languages print a fraction or an exponent unasked.
		number, err := strconv.ParseFloat(text, 64)
		if inRange := 0 <= number && number <= maxNumber; err != nil || !inRange {
			return nil, fmt.Errorf("its reply has %s=%.40s, which is not a possible figure", name, strings.ToValidUTF8(text, "?"))
		}
		numbers[name] = int64(number)
	}
	return numbers, nil
}

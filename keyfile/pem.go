package keyfile

import (
	"bytes"
	"encoding/asn1"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unicode/utf16"
)

const (
	publicLabel    = "PUBLIC KEY"
	privateLabel   = "PRIVATE KEY"
	encryptedLabel = "ENCRYPTED PRIVATE KEY"

	begin, end, dashes = "-----BEGIN ", "-----END ", "-----"

	lineBytes = 48 // RFC 7468 has 64 digits to a line.
)

var errEncrypted = errors.New("the private key is encrypted; decrypt it first, for example with openssl pkey")

func toPEM(label string, der []byte) []byte {
	if der == nil {
		return nil
	}
	text := []byte(begin + label + dashes + "\n")
	for line := range slices.Chunk(der, lineBytes) {
		text = appendBase64(text, line)
		text = append(text, '\n')
	}
	return append(text, end+label+dashes+"\n"...)
}

// toDER returns the file if it is DER, and otherwise its one PEM block with the label.
func toDER(file []byte, label string) ([]byte, error) {
	switch {
	case len(file) == 0:
		return nil, errors.New("the file is empty")
	case len(file) > MaxSize:
		return nil, fmt.Errorf("the file has %d bytes; the limit is %d", len(file), MaxSize)
	}
	if isDERSequence(file) {
		return file, nil
	}

	text := tidy(file)
	opening := []byte("\n" + begin + label + dashes)
	switch count := bytes.Count(text, opening); {
	case count == 0:
		return nil, missing(text, label)
	case count > 1:
		return nil, fmt.Errorf("the file has %d %s blocks; it must have one", count, label)
	}
	_, rest, _ := bytes.Cut(text, opening)
	body, _, closed := bytes.Cut(rest, []byte(end+label+dashes))
	digits := slices.DeleteFunc(body, func(c byte) bool { return c <= ' ' })
	der, ok := decodeBase64(digits)
	if !closed || !ok {
		return nil, fmt.Errorf("the %s block is damaged or cut short", label)
	}
	return der, nil
}

func isDERSequence(file []byte) bool {
	var outer asn1.RawValue
	rest, err := asn1.Unmarshal(file, &outer)
	return err == nil && len(rest) == 0 && outer.Class == asn1.ClassUniversal && outer.Tag == asn1.TagSequence
}

// tidy undoes what editors, shells and configuration files do to text. In the
// result each line follows a line feed, and is not indented. Every base64 digit
// takes the same branches.
func tidy(file []byte) []byte {
	file = bytes.ReplaceAll(fromUTF16(file), []byte(string(byteOrderMark)), nil)
	// Where a file lacks its last line feed, what is appended to it starts on its END line.
	file = bytes.ReplaceAll(file, []byte(dashes+begin), []byte(dashes+"\n"+begin))
	text := append(make([]byte, 0, 1+len(file)), '\n')
	for _, c := range file {
		if c == '\r' {
			c = '\n'
		}
		if c > ' ' || text[len(text)-1] != '\n' {
			text = append(text, c)
		}
	}
	return text
}

const byteOrderMark = '\ufeff'

// fromUTF16 decodes a file that is marked as UTF-16, and returns any other as it is.
func fromUTF16(file []byte) []byte {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(file) >= 2 && order.Uint16(file) == byteOrderMark {
			units := make([]uint16, len(file)/2)
			_, _ = binary.Decode(file, order, units) // The file is long enough.
			return []byte(string(utf16.Decode(units)))
		}
	}
	return file
}

// missing says what a file has instead of the block that was wanted.
func missing(text []byte, label string) error {
	if label == privateLabel && bytes.Contains(text, []byte(begin+encryptedLabel)) {
		return errEncrypted
	}
	if bytes.Contains(text, []byte(begin+label+dashes)) {
		return errors.New("the block's BEGIN must start a line of its own")
	}
	_, rest, found := bytes.Cut(text, []byte(begin))
	if !found {
		return errors.New("the file is neither PEM nor one whole DER value")
	}
	// What follows a damaged BEGIN may be a key, which no error may quote. A label
	// ends on its line, and has no small letters.
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	other, _, whole := bytes.Cut(line, []byte(dashes))
	if !whole || bytes.ContainsFunc(other, func(c rune) bool { return c > 'Z' }) {
		return errors.New("the first BEGIN line is damaged")
	}
	return fmt.Errorf("the file has no %s block; its first block is %.40q", label, other)
}

// malformed is the error for DER that is not what was wanted.
func malformed(der []byte, wanted string) error {
	var encrypted struct {
		Algorithm identifier
		Data      []byte
	}
	if unmarshal(der, &encrypted, "") {
		return errEncrypted
	}
	return errors.New("the DER is not a " + wanted)
}

// Package textfile reads the text files that users name.
package textfile

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest file that Read accepts.
const MaxBytes = 256 << 20

// Decode returns r as UTF-8, obeying and dropping a byte order mark.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Read returns a whole file as UTF-8. Its errors name the file.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("%s: the file is over the limit of %d MB", path, MaxBytes>>20)
	if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
		return nil, tooLarge
	}
	// A pipe or a device has no size to ask for.
	text, err := io.ReadAll(io.LimitReader(Decode(file), MaxBytes+1))
	if len(text) > MaxBytes {
		return nil, tooLarge
	}
	return text, err
}

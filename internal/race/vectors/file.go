package vectors

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/keyrace/keyrace/internal/base/textfile"
)

const gzipExtension = ".gz"

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// unpackedName returns the name of a file, or of the one that it is a gzip of.
func unpackedName(path string) string {
	if hasExtension(path, gzipExtension) {
		path = path[:len(path)-len(gzipExtension)]
	}
	return filepath.Base(path)
}

// readText returns a whole file, unpacked, as UTF-8. Its errors name the file.
func readText(path string) ([]byte, error) {
	if !hasExtension(path, gzipExtension) {
		return textfile.Read(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := gunzip(file)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot unpack it: %w", path, err)
	}
	return text, nil
}

func gunzip(packed io.Reader) ([]byte, error) {
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(textfile.Decode(unpacked), textfile.MaxBytes+1))
	if len(text) > textfile.MaxBytes {
		return nil, fmt.Errorf("its text is over the limit of %d MB", textfile.MaxBytes>>20)
	}
	return text, err
}

package linker

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// IsArchive reports whether a file is a static library.
func IsArchive(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	magic, _ := io.ReadAll(io.LimitReader(file, 8)) // What cannot be read is none.
	return string(magic) == "!<arch>\n" || string(magic) == "!<thin>\n"
}

// An Archive is a static library, with its symbols by their names in C.
type Archive struct {
	path string
	// isCode has each symbol that it defines, and is false for data.
	isCode map[string]bool
	used   map[string]bool
}

// ReadArchive lists the symbols of a static library.
func ReadArchive(ctx context.Context, path string) (*Archive, error) {
	table, err := run(ctx, "nm", "-P", "-g", path)
	if err != nil {
		return nil, fmt.Errorf("nm cannot read it: %w", err)
	}
	return parseSymbols(path, table), nil
}

// symbolLine is a line of nm's table, in the form that POSIX gives.
var symbolLine = lazy.Regexp(`(?m)^([A-Za-z_]\w*) ([A-Za-z])(?: |$)`)

func parseSymbols(path, table string) *Archive {
	a := &Archive{path: path, isCode: map[string]bool{}, used: map[string]bool{}}
	for _, match := range symbolLine().FindAllStringSubmatch(table, -1) {
		name := match[1]
		if runtime.GOOS == "darwin" {
			name = strings.TrimPrefix(name, "_")
		}
		switch match[2] {
		case "U":
			a.used[name] = true
		case "T", "W", "i":
			a.isCode[name] = true
		case "D", "R", "B", "S", "V", "C":
			a.isCode[name] = false
		}
	}
	return a
}

// Has reports whether the archive defines a symbol.
func (a *Archive) Has(symbol string) bool {
	_, defined := a.isCode[symbol]
	return defined
}

// needs reports whether the archive leaves a symbol with that prefix to others.
func (a *Archive) needs(prefix string) bool {
	for name := range a.used {
		if strings.HasPrefix(name, prefix) && !a.Has(name) {
			return true
		}
	}
	return false
}

//go:build !noforeign && linux && !android && (amd64 || arm64)

package cmemory

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/keyrace/keyrace/internal/race/dynlib"
)

// A mapping is a part of a file in this process's memory.
type mapping struct {
	start, end  uintptr
	permissions string
	file        string
}

func (m mapping) has(address uintptr) bool { return m.start <= address && address < m.end }

func (m mapping) isCode() bool { return strings.Contains(m.permissions, "x") }

func (m mapping) words() []uintptr {
	return unsafe.Slice(dynlib.At[uintptr](dynlib.Pointer(m.start)), (m.end-m.start)/unsafe.Sizeof(m.start))
}

func readMappings() (mappings []mapping, err error) {
	text, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(text)) {
		var m mapping
		if _, err := fmt.Sscanf(line, "%x-%x %s", &m.start, &m.end, &m.permissions); err != nil {
			return nil, err
		}
		if path := strings.IndexByte(line, '/'); path >= 0 {
			m.file = strings.TrimSpace(line[path:])
			mappings = append(mappings, m)
		}
	}
	return mappings, nil
}

// libraryData returns the data of every loaded library but the C library and the loader.
// Go's runtime calls those two where it cannot be called back.
func libraryData() ([]mapping, error) {
	mappings, err := readMappings()
	if err != nil {
		return nil, err
	}
	inC, inGo := uintptr(libc("getpid")), reflect.ValueOf(libc).Pointer()
	isLibrary := map[string]bool{}
	for _, m := range mappings {
		if m.isCode() {
			isLibrary[m.file] = !m.has(inC) && !m.has(inGo) && !strings.HasPrefix(filepath.Base(m.file), "ld-")
		}
	}
	return slices.DeleteFunc(mappings, func(m mapping) bool {
		return !isLibrary[m.file] || m.isCode() || m.permissions[0] != 'r'
	}), nil
}

// findSlots returns each word of the libraries' data that holds the address of one of the
// functions, and makes it writable. A library calls another's function only through such
// a word, which the loader filled in when package dynlib opened it.
func findSlots(functions map[uintptr]uintptr) (slots []*uintptr, err error) {
	data, err := libraryData()
	if err != nil {
		return nil, err
	}
	addresses := slices.Sorted(maps.Keys(functions))
	lowest, highest := addresses[0], addresses[len(addresses)-1]
	pageSize := uintptr(os.Getpagesize())
	for _, m := range data {
		words := m.words()
		for i, word := range words {
			if word < lowest || word > highest || functions[word] == 0 {
				continue
			}
			page := dynlib.Pointer(uintptr(unsafe.Pointer(&words[i])) &^ (pageSize - 1))
			if err := unix.Mprotect(unsafe.Slice(dynlib.At[byte](page), pageSize), unix.PROT_READ|unix.PROT_WRITE); err != nil {
				return nil, err
			}
			slots = append(slots, &words[i])
		}
	}
	return slots, nil
}

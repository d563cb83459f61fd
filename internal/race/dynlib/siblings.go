package dynlib

import (
	"debug/elf"
	"path/filepath"
)

// OpenWithSiblings is like [Open] for a path. If the loader does not find a library
// that it depends on, that may lie beside it, as in a folder that was never installed.
func OpenWithSiblings(path string) (Library, error) {
	library, err := Open(path)
	if err == nil {
		return library, nil
	}
	file, notELF := elf.Open(path)
	if notELF != nil {
		return library, err
	}
	defer file.Close()
	needed, _ := file.ImportedLibraries() // Without them, the second try fails as the first did.
	for _, name := range needed {
		if _, err := Open(name); err != nil {
			_, _ = Open(filepath.Join(filepath.Dir(path), name)) // The same goes for this.
		}
	}
	return Open(path)
}

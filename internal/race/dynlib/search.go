package dynlib

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// SearchPath returns the folders that a variable such as LD_LIBRARY_PATH names. It
// leaves out empty entries, which a loader takes for the current folder. They come
// about by accident, from LD_LIBRARY_PATH=$LD_LIBRARY_PATH:/opt/lib.
func SearchPath(variable string) []string {
	return slices.DeleteFunc(filepath.SplitList(os.Getenv(variable)), func(folder string) bool { return folder == "" })
}

// IsAbsent reports whether [Open] failed because there is no file of that name,
// and not because the file is damaged or lacks a library that it depends on.
func IsAbsent(name string, openErr error) bool {
	if strings.Contains(name, "/") {
		_, err := os.Lstat(name)
		return errors.Is(err, fs.ErrNotExist)
	}
	// Only the loader knows where it searched, and it reports in text alone.
	const glibc, musl = ": cannot open shared object file: No such file", ": No such file"
	return strings.Contains(openErr.Error(), name+glibc) || strings.Contains(openErr.Error(), name+musl)
}

// CleanSearchPaths keeps child processes from seeking libraries in the current
// folder, unless the user has named it.
func CleanSearchPaths() error {
	for _, variable := range []string{"LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"} {
		if os.Getenv(variable) == "" {
			continue
		}
		if err := os.Setenv(variable, strings.Join(SearchPath(variable), string(filepath.ListSeparator))); err != nil {
			return err
		}
	}
	return nil
}

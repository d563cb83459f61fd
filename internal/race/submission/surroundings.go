package submission

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// maxLevelsUp reaches the top of SUITE/crypto_kem/SCHEME/IMPLEMENTATION.
	maxLevelsUp = 3
	// maxSurroundings is how many files and folders one level may have, to count as a project.
	maxSurroundings = 20000
)

// An outsideFile is a source or a header that lies beside or above a folder.
type outsideFile struct {
	path string
	// The way to it from the folder goes so many levels up, and then so many down.
	up, down int
}

func compareDistance(a, b outsideFile) int {
	return cmp.Or(cmp.Compare(a.up, b.up), cmp.Compare(a.down, b.down))
}

// nearest returns the paths of the files that are least far away.
func nearest(files []outsideFile) (paths []string) {
	if len(files) == 0 {
		return nil
	}
	least := slices.MinFunc(files, compareDistance)
	for _, file := range files {
		if compareDistance(file, least) == 0 {
			paths = append(paths, file.path)
		}
	}
	return paths
}

// surroundings returns the files of the project around a folder.
func surroundings(dir string) (files []outsideFile) {
	for up := 1; up <= maxLevelsUp && !isRepository(dir); up++ {
		parent := filepath.Dir(dir)
		if !mayBeProject(parent) {
			break
		}
		more, complete := filesAround(parent, dir, up)
		if !complete {
			break
		}
		files = append(files, more...)
		dir = parent
	}
	return files
}

func isRepository(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// mayBeProject rules out folders that hold unrelated code, or other users'. What is
// found there would run with the user's rights.
func mayBeProject(dir string) bool {
	home, _ := os.UserHomeDir() // Without one, there is none to rule out.
	info, err := os.Stat(dir)
	if err != nil || dir == filepath.Clean(home) || dir == filepath.Dir(dir) {
		return false
	}
	const anyoneWrites = 0o002
	return info.Mode().Perm()&anyoneWrites == 0
}

// filesAround returns the files below parent, but for those in own, in other schemes
// and in other repositories. complete is false if there are too many.
func filesAround(parent, own string, up int) (files []outsideFile, complete bool) {
	seen := 0
	_ = fs.WalkDir(os.DirFS(parent), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(parent, name)
		seen++
		switch {
		case seen > maxSurroundings:
			return fs.SkipAll
		case err != nil || name == ".":
			return nil //nolint:nilerr // What cannot be read is of no use.
		case isHidden(entry.Name()) || path == own:
			return skip(entry)
		case entry.IsDir() && (isRepository(path) || holdsScheme(path)):
			return fs.SkipDir
		case (isSource(path) || isHeader(path)) && isFile(path):
			files = append(files, outsideFile{path: path, up: up, down: strings.Count(name, "/")})
		}
		return nil
	})
	return files, seen <= maxSurroundings
}

// holdsScheme reports whether a folder, or one directly in it, has an api.h.
func holdsScheme(dir string) bool {
	below, _ := fs.Glob(os.DirFS(dir), "*/"+apiHeader) // The pattern is valid.
	return below != nil || isFile(filepath.Join(dir, apiHeader))
}

package output

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// maxLinks is how many links Linux follows in one path.
const maxLinks = 40

// descriptorFolder matches the folders whose entries stand for open files.
var descriptorFolder = regexp.MustCompile(`^(/dev|/proc/.+)/fd$`)

// A target is what a path leads to.
type target struct {
	path string
	// info is nil for a new file.
	info fs.FileInfo
	// descriptor marks a file that the shell has opened, such as /dev/stdout.
	descriptor bool
}

// resolve follows symbolic links, so that a write replaces the file and not the
// link. The last link may lead to a file that does not exist yet.
func resolve(path string) (target, error) {
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return target{}, err
		}
		t := target{path: filepath.Join(folder, name), descriptor: descriptorFolder.MatchString(folder)}
		link, err := os.Readlink(t.path)
		if err != nil || t.descriptor {
			t.info, err = os.Stat(t.path)
			if errors.Is(err, fs.ErrNotExist) && !t.descriptor {
				return t, nil
			}
			return t, err
		}
		path = link
		if !filepath.IsAbs(link) {
			// filepath.Join would cancel a ".." against a link before it.
			path = folder + string(filepath.Separator) + link
		}
	}
	return target{}, errors.New("its links form a loop")
}

// isStream reports whether the target is written to, rather than replaced.
func (t target) isStream() bool {
	return t.descriptor || (t.info != nil && !t.info.Mode().IsRegular())
}

func (t target) is(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && os.SameFile(t.info, info)
}

func (t target) isInput(path string) bool {
	if path == "-" {
		return t.is(os.Stdin)
	}
	info, err := os.Stat(path)
	return err == nil && os.SameFile(t.info, info)
}

func (t target) open() (io.WriteCloser, error) {
	if !t.isStream() {
		return os.Create(t.path)
	}
	// Opened again, these would lose the position that they share with the shell.
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		if t.is(standard) {
			return keptOpen{standard}, nil
		}
	}
	return os.OpenFile(t.path, os.O_WRONLY|os.O_APPEND, 0)
}

// keptOpen is a writer whose Close does nothing.
type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

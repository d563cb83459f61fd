// Package output writes the files that users ask for, unless that would destroy
// results or an input.
package output

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2/maybe"

	"github.com/keyrace/keyrace/internal/analyse/resultfile"
)

// A File is where a command's output goes.
type File struct {
	Path string
	// Results says that the output is a results file. Nothing else may replace one.
	Results bool
	// Inputs are the files that the command reads, with "-" for standard input.
	Inputs []string
}

// Check says whether [File.Write] can be expected to work, and changes nothing.
// It spares a user a long race whose results could not be saved.
func (f File) Check() error {
	t, err := f.target()
	if err == nil {
		err = t.checkPermissions()
	}
	return f.explain(err)
}

// Write replaces a file at once, so that it is never seen half written. A device,
// a pipe or an open descriptor such as /dev/stdout is appended to instead.
func (f File) Write(data []byte) error {
	t, err := f.target()
	if err != nil {
		return f.explain(err)
	}
	if !t.isStream() {
		return f.explain(maybe.WriteFile(t.path, data, 0o666))
	}
	stream, err := t.open()
	if err != nil {
		return f.explain(err)
	}
	_, err = stream.Write(data)
	return f.explain(errors.Join(err, stream.Close()))
}

// Create is [File.Write] for output that comes piece by piece. It empties a file.
func (f File) Create() (io.WriteCloser, error) {
	t, err := f.target()
	if err != nil {
		return nil, f.explain(err)
	}
	stream, err := t.open()
	if err != nil {
		return nil, f.explain(err)
	}
	return stream, nil
}

// HasContent reports whether writing would replace a file that is not empty.
func (f File) HasContent() bool {
	t, err := resolve(f.Path)
	return err == nil && !t.isStream() && t.info != nil && t.info.Size() > 0
}

// IsStdout reports whether the path is a name for standard output.
func (f File) IsStdout() bool {
	t, err := resolve(f.Path)
	return err == nil && t.isStream() && t.is(os.Stdout)
}

// target returns where the path leads, or an error if what is there must not be overwritten.
func (f File) target() (target, error) {
	t, err := resolve(f.Path)
	switch {
	case err != nil || t.info == nil:
		return t, err
	case t.info.IsDir():
		return t, errors.New("it is a folder")
	case t.info.Mode().Type() == fs.ModeDevice:
		return t, errors.New("it is a disk")
	case !t.info.Mode().IsRegular():
		return t, nil
	case !t.descriptor && !f.Results && resultfile.Holds(t.path):
		return t, errors.New("that would overwrite the results in it with something else; choose another name, or delete the file first")
	}
	if i := slices.IndexFunc(f.Inputs, t.isInput); i >= 0 {
		return t, fmt.Errorf("that would overwrite the input %s", f.Inputs[i])
	}
	return t, nil
}

// checkPermissions opens what a write would open, and changes nothing.
func (t target) checkPermissions() error {
	isPipe := t.info != nil && t.info.Mode().Type() == fs.ModeNamedPipe
	if t.descriptor || isPipe {
		return nil // Closing a pipe would end its reader.
	}
	if t.info != nil {
		file, err := os.OpenFile(t.path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		_ = file.Close() // Nothing was written.
	}
	if t.isStream() {
		return nil
	}
	temporary, err := os.CreateTemp(filepath.Dir(t.path), "."+filepath.Base(t.path))
	if err != nil {
		return err
	}
	return errors.Join(temporary.Close(), os.Remove(temporary.Name()))
}

// explain adds the path that the user gave to an error, which may be nil.
func (f File) explain(err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // Its path may be a temporary file's.
	}
	return fmt.Errorf("cannot write %s: %w", f.Path, err)
}

package goroot

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/base/version"
)

// The files in a Root that the real GOROOT has no counterpart of. link/main.go knows them too.
const (
	// originFile holds the path of the real GOROOT. It is written last.
	originFile = "keyrace/origin"
	// markFile holds keyrace's version.
	markFile = "keyrace/version"
	// goVersionFile is a copy of VERSION, as it was when the Root was made.
	goVersionFile = "keyrace/go-version"
	// goLinker is Go's own linker.
	goLinker = "keyrace/link"
)

// A layout lists what is in a Root. Its paths have slashes, and start at the GOROOT.
type layout struct {
	toolchain
	mirrored []mirror
	written  map[string][]byte
}

// A mirror is a file or a folder of the real GOROOT that a Root has too.
type mirror struct {
	from, to string
	// linked says that a link will do in place of a copy.
	linked bool
	// stamp changes when the original does.
	stamp string
}

func newLayout(t toolchain) (*layout, error) {
	sources, err := changedSources(os.DirFS(filepath.Join(t.GOROOT, "src")), t.version())
	if err != nil {
		return nil, err
	}
	l := &layout{toolchain: t, written: map[string][]byte{markFile: []byte(version.Keyrace())}}
	for name, text := range sources {
		l.written["src/"+name] = text
	}
	l.written[goVersionFile], err = l.readOptional("VERSION")
	if err != nil {
		return nil, err
	}
	defaults, err := l.readOptional("go.env")
	if err != nil {
		return nil, err
	}
	l.written["go.env"] = withoutSwitch(defaults)
	if err := l.mirrorFolder("."); err != nil {
		return nil, err
	}
	return l, nil
}

// original returns the path of a file in the real GOROOT.
func (l *layout) original(name string) string { return filepath.Join(l.GOROOT, name) }

// readOptional reads a file that a toolchain built from source may lack.
func (l *layout) readOptional(name string) ([]byte, error) {
	text, err := os.ReadFile(l.original(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}

// withoutSwitch returns the text of a go.env, changed to forbid other toolchains.
func withoutSwitch(defaults []byte) []byte {
	text := []byte("GOTOOLCHAIN=local\n")
	for line := range bytes.Lines(defaults) {
		if !bytes.HasPrefix(line, []byte("GOTOOLCHAIN=")) {
			text = append(text, line...)
		}
	}
	return text
}

func (l *layout) linker() string {
	return executable("pkg/tool/" + l.GOHOSTOS + "_" + l.GOHOSTARCH + "/link")
}

// mirrorFolder lists what a folder of the real GOROOT holds.
func (l *layout) mirrorFolder(dir string) error {
	entries, err := os.ReadDir(l.original(dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if _, replaced := l.written[name]; replaced {
			continue
		}
		info, err := os.Stat(l.original(name)) // Linux distributions build their GOROOT of links.
		switch {
		case errors.Is(err, fs.ErrNotExist): // A link leads to a package that is not installed.
			continue
		case err != nil:
			return err
		case info.IsDir() && l.needsFolder(name):
			if err := l.mirrorFolder(name); err != nil {
				return err
			}
			continue
		}
		m := mirror{from: name, to: name, linked: info.IsDir() || linkable(name)}
		m.stamp = fmt.Sprint(info.Size(), info.ModTime().Unix())
		if name == l.linker() {
			m.to = executable(goLinker)
		}
		l.mirrored = append(l.mirrored, m)
	}
	return nil
}

// needsFolder reports whether a folder must be real, and not one link. That holds where
// something changes, and for every package of the standard library, because a pattern such
// as std or crypto/... does not follow a link to a folder.
func (l *layout) needsFolder(name string) bool {
	if strings.HasPrefix(name, "src/") {
		return name != "src/cmd" && path.Base(name) != "testdata"
	}
	return name == "src" || name == "bin" || strings.HasPrefix(l.linker(), name+"/")
}

// linkable reports whether a link can stand for a file. The go command finds its GOROOT
// from where its own file really is, and go:embed refuses links.
func linkable(name string) bool {
	if strings.HasPrefix(name, "src/") {
		return slices.Contains([]string{".go", ".s", ".h", ".c", ".syso"}, path.Ext(name))
	}
	return name != executable("bin/go")
}

// name returns a name for the Root that changes with all that it is made from, so a
// toolchain that moves or is upgraded, or another keyrace, gets a Root of its own.
func (l *layout) name() string {
	digest := sha256.New()
	fmt.Fprintf(digest, "%q %q\n", l.GOROOT, linkSource)
	for _, m := range l.mirrored {
		fmt.Fprintln(digest, m.from, m.to, m.linked, m.stamp)
	}
	for _, name := range slices.Sorted(maps.Keys(l.written)) {
		fmt.Fprintf(digest, "%s %x\n", name, sha256.Sum256(l.written[name]))
	}
	return fmt.Sprintf("%s-%x", l.version(), digest.Sum(nil)[:8])
}

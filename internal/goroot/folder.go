package goroot

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
)

//go:embed link/main.go
var linkSource []byte

// symlink is a variable so that a test can take links away.
var symlink = os.Symlink

// ensure makes the Root in dir, unless all of it is there. Any number of processes may call it at once.
func (l *layout) ensure(ctx context.Context, dir string) error {
	if l.intact(dir) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	unlock, err := lockedfile.MutexAt(dir + ".lock").Lock()
	if err != nil {
		return err
	}
	defer unlock()
	if l.intact(dir) { // Another process made it while this one waited.
		return nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return l.write(ctx, dir)
}

// intact reports whether the Root in dir was finished, and has lost nothing since.
func (l *layout) intact(dir string) bool {
	holds := func(name string, want []byte) bool {
		got, err := os.ReadFile(filepath.Join(dir, name))
		return err == nil && bytes.Equal(got, want)
	}
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	if !holds(originFile, []byte(l.GOROOT)) || !exists(l.linker()) {
		return false
	}
	for name, text := range l.written {
		if !holds(name, text) {
			return false
		}
	}
	for _, m := range l.mirrored {
		if !exists(m.to) {
			return false
		}
	}
	return true
}

func (l *layout) write(ctx context.Context, dir string) error {
	for _, m := range l.mirrored {
		if err := m.write(l.original(m.from), filepath.Join(dir, m.to)); err != nil {
			return err
		}
	}
	for name, text := range l.written {
		if err := writeFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return err
		}
	}
	if err := l.buildLinker(ctx, filepath.Join(dir, l.linker())); err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, originFile), []byte(l.GOROOT), 0o644)
}

func (m mirror) write(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	// Windows lets few users make links, and some file systems have none.
	if m.linked && symlink(from, to) == nil {
		return nil
	}
	return copyAll(from, to)
}

// copyAll copies a file or a folder. Unlike [os.CopyFS], it makes no links.
func copyAll(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		content, err := os.ReadFile(from)
		if err != nil {
			return err
		}
		return writeFile(to, content, info.Mode().Perm()|0o200)
	}
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := copyAll(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(name string, content []byte, mode os.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, content, mode)
}

// buildLinker compiles the program in link with the real toolchain.
func (l *layout) buildLinker(ctx context.Context, output string) error {
	module, err := os.MkdirTemp("", "keyrace-link")
	if err != nil {
		return err
	}
	defer os.RemoveAll(module)
	for name, text := range map[string][]byte{"main.go": linkSource, "go.mod": []byte("module link\n\ngo 1.26\n")} {
		if err := writeFile(filepath.Join(module, name), text, 0o644); err != nil {
			return err
		}
	}
	// With the user's choice of -trimpath, this build and the user's share their compiled packages.
	trimpath := fmt.Sprint("-trimpath=", strings.Contains(l.GOFLAGS, "-trimpath"))
	command := exec.CommandContext(ctx, l.original(executable("bin/go")), "build", trimpath, "-buildvcs=false", "-ldflags=-s", "-o", output)
	command.Dir = module
	// The user's settings describe the user's target, and this program runs here.
	command.Env = slices.DeleteFunc(command.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GO") })
	command.Env = append(command.Env, "GOENV=off", "GOWORK=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0",
		"GOROOT="+l.GOROOT, "GOCACHE="+l.GOCACHE, "GOMODCACHE="+l.GOMODCACHE)
	if text, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("building the program that marks binaries: %w\n%s", errors.Join(ctx.Err(), err), text)
	}
	return nil
}

package goroot

import (
	"embed"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/keyrace/keyrace/internal/crypto"
)

// The import paths of keyrace's packages: in this module, and in a Root.
const (
	modulePath = "github.com/keyrace/keyrace/internal/crypto/"
	stdPath    = "crypto/internal/keyrace/"
	bridgePath = stdPath + "bridge/"
)

//go:embed _bridge
var bridges embed.FS

// addPackage adds one of keyrace's packages to files, with all those that it imports
// on any target. It names the package by its import path in a Root.
func addPackage(files map[string][]byte, name string) error {
	embedded, dir := crypto.Sources, strings.TrimPrefix(name, stdPath)
	if strings.HasPrefix(name, bridgePath) {
		embedded, dir = bridges, "_"+dir
	}
	entries, err := embedded.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		from, to := path.Join(dir, entry.Name()), path.Join(name, entry.Name())
		if _, added := files[to]; added || entry.IsDir() {
			continue
		}
		if err := addFile(files, embedded, from, to); err != nil {
			return err
		}
	}
	return nil
}

func addFile(files map[string][]byte, embedded fs.FS, from, to string) (err error) {
	if path.Ext(from) != ".go" {
		files[to], err = fs.ReadFile(embedded, from)
		return err
	}
	file, err := parseSource(embedded, from)
	if err != nil {
		return err
	}
	var edits []edit
	for _, spec := range file.Imports {
		moved, ok := movedImport(importPath(spec), path.Dir(to))
		if !ok {
			continue
		}
		edits = append(edits, edit{spec.Path.Pos(), spec.Path.End(), strconv.Quote(moved)})
		if err := addPackage(files, moved); err != nil {
			return err
		}
	}
	files[to] = file.edited(edits...)
	return nil
}

// movedImport returns the path under which importer finds a package in a Root, if that is another.
func movedImport(name, importer string) (moved string, ok bool) {
	const cpuBridge = bridgePath + "cpu"
	if name == "golang.org/x/sys/cpu" && importer != cpuBridge {
		return cpuBridge, true
	}
	inside, ok := strings.CutPrefix(name, modulePath)
	return stdPath + inside, ok
}

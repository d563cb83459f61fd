package goroot

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/version"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A patch makes one file of the standard library call a bridge.
type patch struct {
	file   string // below src
	since  string // the first release of Go that has the file
	bridge string // a folder of _bridge
	// targets is the build constraint under which the bridge is called.
	// Other builds compile Go's file as it is.
	targets string

	// replaces is the package whose import becomes that of the bridge. If it is empty, the
	// function that bypassed names offers its arguments to the bridge's ScalarMult first.
	replaces string
	// bypassed names the unexported functions whose checks and reads of randomness
	// the bridge repeats.
	bypassed []string
	// known holds the fingerprint of each form of the bypassed code that the bridge matches.
	// Before adding one, compare that code with the bridge, and run .ci/goroot.
	known []string
}

const (
	onAMD64        = "amd64 && !purego"
	onAMD64OrARM64 = "(amd64 || arm64) && !purego"
)

var patches = []patch{
	{
		file: "crypto/mlkem/mlkem.go", since: "go1.26", bridge: "mlkem", targets: onAMD64OrARM64,
		replaces: "crypto/internal/fips140/mlkem",
		bypassed: []string{
			"generateKey", "generateKey1024", "newKeyFromSeed", "newKeyFromSeed1024",
			"parseEK", "parseEK1024", "encapsulate",
		},
		known: []string{"27b719ce4186cf98"},
	},
	{
		file: "crypto/mlkem/mlkemtest/mlkemtest.go", since: "go1.26", bridge: "mlkem", targets: onAMD64OrARM64,
		replaces: "crypto/internal/fips140/mlkem",
		known:    []string{"2218b4a5fe17867a"},
	},
	{
		file: "crypto/ecdh/x25519.go", since: "go1.26", bridge: "x25519", targets: onAMD64,
		bypassed: []string{"x25519ScalarMult"},
		known:    []string{"bb36ffc4fd0550e4"},
	},
	{
		file: "crypto/mldsa/mldsa_fips140v1.26.go", since: "go1.27", bridge: "mldsa", targets: onAMD64,
		replaces: "crypto/internal/fips140/mldsa",
		bypassed: []string{"newPublicKey", "computeMessageHash"},
		known:    []string{"93d8186c5e3fbb93"},
	},
}

// changedSources returns each file that a Root adds to src or changes there, by its path below src.
func changedSources(src fs.FS, goVersion string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, p := range patches {
		if version.Compare(version.Lang(goVersion), p.since) < 0 {
			continue
		}
		if err := p.apply(src, files); err != nil {
			return nil, fmt.Errorf("this keyrace does not know the source of %s in %s (%w); look for a newer keyrace, or pick another release with GOTOOLCHAIN",
				path.Dir(p.file), goVersion, err)
		}
		if err := addPackage(files, bridgePath+p.bridge); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// apply adds two forms of Go's file to files: an edited one for p's targets, and Go's for the others.
func (p patch) apply(src fs.FS, files map[string][]byte) error {
	file, err := parseSource(src, p.file)
	if err != nil {
		return err
	}
	fingerprint, err := p.fingerprint(src, file)
	if err != nil {
		return err
	}
	if !slices.Contains(p.known, fingerprint) {
		return fmt.Errorf("the code that keyrace would replace has changed, and has the fingerprint %s", fingerprint)
	}
	edits, err := p.edits(file)
	if err != nil {
		return err
	}
	ours, err := constrain(file, p.targets)
	if err != nil {
		return err
	}
	theirs, err := constrain(file, "!("+p.targets+")")
	if err != nil {
		return err
	}
	files[p.file] = file.edited(theirs)
	files[strings.TrimSuffix(p.file, ".go")+"_keyrace.go"] = file.edited(append(edits, ours)...)
	return nil
}

// edits returns the changes that make file call the bridge.
func (p patch) edits(file source) ([]edit, error) {
	bridge := strconv.Quote(bridgePath + p.bridge)
	if p.replaces != "" {
		spec := file.importOf(p.replaces)
		if spec == nil {
			return nil, fmt.Errorf("%s does not import %s", p.file, p.replaces)
		}
		return []edit{{spec.Path.Pos(), spec.Path.End(), bridge}}, nil
	}
	for _, function := range file.functions() {
		if function.Name.Name != p.bypassed[0] {
			continue
		}
		call := fmt.Sprintf("\n\tif keyrace.ScalarMult(%s) {\n\t\treturn\n\t}", strings.Join(parameters(function), ", "))
		return []edit{
			insertion(file.Name.End(), "\n\nimport keyrace "+bridge),
			insertion(function.Body.Lbrace+1, call),
		}, nil
	}
	return nil, errors.New(p.file + " has no function " + p.bypassed[0])
}

func parameters(function *ast.FuncDecl) []string {
	var names []string
	for _, field := range function.Type.Params.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

// constrain returns the change that adds a condition to file's build constraint.
func constrain(file source, condition string) (edit, error) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() > file.Package || !constraint.IsGoBuild(comment.Text) {
				continue
			}
			existing, err := constraint.Parse(comment.Text)
			if err != nil {
				return edit{}, err
			}
			return edit{comment.Pos(), comment.End(), fmt.Sprintf("//go:build (%s) && %s", existing, condition)}, nil
		}
	}
	return insertion(file.FileStart, "//go:build "+condition+"\n\n"), nil
}

package field_test

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// isLocal reports whether node names field.Local. It goes by the name alone, so
// that renaming the import hides nothing.
func isLocal(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Ident:
		return node.Name == "Local"
	case *ast.SelectorExpr:
		return node.Sel.Name == "Local"
	}
	return false
}

// callsOnlyLocal reports whether every call inside outer is one of Local.
func callsOnlyLocal(outer *ast.CallExpr) bool {
	for node := range ast.Preorder(outer) {
		call, ok := node.(*ast.CallExpr)
		if ok && call != outer && !isLocal(call.Fun) {
			return false
		}
	}
	return true
}

// usesOfLocal returns where a file mentions Local, and for each place whether it
// follows the rule in Local's doc. A place is the end of the name.
func usesOfLocal(file *ast.File) map[token.Pos]bool {
	uses := map[token.Pos]bool{}
	for node := range ast.Preorder(file) {
		if isLocal(node) {
			uses[node.End()] = false
		}
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			delete(uses, node.Name.End())
		case *ast.ExprStmt:
			call, ok := node.X.(*ast.CallExpr)
			if !ok || !callsOnlyLocal(call) {
				continue
			}
			for _, argument := range call.Args {
				if inner, ok := argument.(*ast.CallExpr); ok {
					uses[inner.Fun.End()] = true
				}
			}
		}
	}
	return uses
}

func TestLocalRule(t *testing.T) {
	const root = "../../../.."
	if _, err := os.Stat(filepath.Join(root, "go.mod")); err != nil && testing.Short() {
		t.Skip("the emulator has no source tree")
	}
	files := token.NewFileSet()
	count := 0
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		source := testenv.Must(os.ReadFile(path))
		importsField := bytes.Contains(source, []byte(`/arith/field"`))
		inField := filepath.Base(filepath.Dir(path)) == "field"
		if !importsField && !inField {
			return nil
		}
		file := testenv.Must(parser.ParseFile(files, path, source, 0))
		for place, allowed := range usesOfLocal(file) {
			count++
			if !allowed {
				t.Errorf("%s: this use of Local breaks the rule in its doc", files.Position(place))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if count == 0 {
		t.Error("found no use of Local")
	}
}

func TestLocalRuleCatchesMisuse(t *testing.T) {
	for statement, want := range map[string]bool{
		"f(field.Local(p), mask)":       true,
		"q := field.Local(p)":           false,
		"return field.Local(p)":         false,
		"hide := field.Local[int]":      false,
		"defer f(field.Local(p))":       false,
		"go f(field.Local(p))":          false,
		"f(field.Local(p), g())":        false,
		"f(field.Local(g(p)))":          false,
		"g()(field.Local(p))":           false,
		"f([]*int{field.Local(p)})":     false,
		"s = append(s, field.Local(p))": false,
	} {
		source := "package p; func _() { " + statement + " }"
		uses := usesOfLocal(testenv.Must(parser.ParseFile(token.NewFileSet(), "", source, 0)))
		if len(uses) != 1 {
			t.Errorf("%s: found %d uses, want 1", statement, len(uses))
		}
		for _, allowed := range uses {
			if allowed != want {
				t.Errorf("%s: allowed is %v, want %v", statement, allowed, want)
			}
		}
	}
}

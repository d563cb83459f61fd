package goroot

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strconv"
)

// A source is a Go file, as text and as a tree.
type source struct {
	*ast.File
	text []byte
}

func parseSource(files fs.FS, name string) (source, error) {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return source{}, err
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
	return source{file, text}, err
}

// between returns the text from one position up to another.
func (s source) between(from, to token.Pos) []byte {
	return s.text[from-s.FileStart : to-s.FileStart]
}

// functions returns the functions and methods that have a body.
func (s source) functions() []*ast.FuncDecl {
	var functions []*ast.FuncDecl
	for _, declaration := range s.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil {
			functions = append(functions, function)
		}
	}
	return functions
}

// importOf returns the import of a package, or nil.
func (s source) importOf(path string) *ast.ImportSpec {
	for _, spec := range s.Imports {
		if importPath(spec) == path {
			return spec
		}
	}
	return nil
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // The parser has checked it.
	return path
}

// An edit puts text in place of what lies between two positions.
type edit struct {
	from, to token.Pos
	text     string
}

func insertion(at token.Pos, text string) edit { return edit{at, at, text} }

// edited returns the text with the edits made. They must not overlap.
func (s source) edited(edits ...edit) []byte {
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	var text []byte
	done := s.FileStart
	for _, e := range edits {
		text = append(text, s.between(done, e.from)...)
		text = append(text, e.text...)
		done = e.to
	}
	return append(text, s.between(done, s.FileEnd)...)
}

package goroot

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// fingerprint returns a digest of the code that p bypasses: the functions that it names,
// and the exported functions and methods of the replaced package whose names file uses.
//
// A release of Go that adds a check there, or that calls something new, gets another
// fingerprint, because the bridge would lack that change. Comments, layout, the
// arithmetic beneath those functions and the rest of file may change freely.
func (p patch) fingerprint(src fs.FS, file source) (string, error) {
	names := p.bypassed
	holders := []source{file}
	if p.replaces != "" {
		names = slices.Concat(names, exportedSelectors(file))
		var err error
		holders, err = parsePackage(src, p.replaces)
		if err != nil {
			return "", err
		}
	}
	var functions []string
	for _, holder := range holders {
		for _, function := range holder.functions() {
			if slices.Contains(names, function.Name.Name) {
				functions = append(functions, tokens(holder.between(function.Pos(), function.End())))
			}
		}
	}
	slices.Sort(functions)
	digest := sha256.Sum256([]byte(strings.Join(functions, "\n")))
	return fmt.Sprintf("%x", digest[:8]), nil
}

// exportedSelectors returns each exported name that follows a dot in file.
func exportedSelectors(file source) []string {
	var names []string
	for node := range ast.Preorder(file.File) {
		if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.IsExported() {
			names = append(names, selector.Sel.Name)
		}
	}
	return names
}

// parsePackage parses the Go files of a folder, but not its tests.
func parsePackage(src fs.FS, dir string) ([]source, error) {
	entries, err := fs.ReadDir(src, dir)
	if err != nil {
		return nil, err
	}
	var files []source
	for _, entry := range entries {
		if path.Ext(entry.Name()) != ".go" || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		file, err := parseSource(src, path.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// tokens returns code without its comments and its layout.
func tokens(code []byte) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), code, nil, 0)
	var words []string
	for {
		_, kind, literal := s.Scan()
		switch {
		case kind == token.EOF:
			return strings.Join(words, " ")
		case kind.IsLiteral():
			words = append(words, literal)
		default:
			words = append(words, kind.String())
		}
	}
}

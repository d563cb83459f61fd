// Package render writes results in each of the output formats, one file to a
// format. Names may come from foreign code and users' files, so each format
// keeps them as plain text.
package render

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/suggest"
)

// A Format is one way of writing results.
type Format struct {
	Name      string
	extension string
	// race writes what was measured, and list the schemes alone.
	race, list func(io.Writer, *bench.Results) error
}

// The formats that commands choose by themselves.
var (
	Table = Format{"table", ".txt", writeTable, writeTableList}
	JSON  = Format{"json", ".json", writeJSON, writeJSON}
)

var formats = []Format{
	Table,
	JSON,
	{"csv", ".csv", writeCSV, writeCSVList},
	{"markdown", ".md", writeMarkdown, writeMarkdownList},
	{"latex", ".tex", writeLaTeX, writeLaTeXList},
	{"benchfmt", ".bench", writeBenchfmt, writeBenchfmtList},
	{"html", ".html", writeHTML, writeHTML},
}

// Names lists the formats.
func Names() []string {
	var names []string
	for _, f := range formats {
		names = append(names, f.Name)
	}
	return names
}

// Named returns the format with the given name, in any letter case.
func Named(name string) (Format, error) {
	name, err := suggest.OneOf("format", name, Names())
	if err != nil {
		return Format{}, err
	}
	return formats[slices.Index(Names(), name)], nil
}

// ForFile returns the format that a file's name suggests, or else JSON, which
// loses nothing.
func ForFile(path string) Format {
	for _, f := range formats {
		if strings.EqualFold(filepath.Ext(path), f.extension) {
			return f
		}
	}
	return JSON
}

// Write writes the results of a race or, if there was none, the list of schemes.
func (f Format) Write(w io.Writer, r *bench.Results) error {
	if r.Results == nil {
		return f.list(w, r)
	}
	return f.race(w, r)
}

func writeJSON(w io.Writer, r *bench.Results) error { return encodeJSON(w, withStudyText(r)) }

// Plain returns text on one line, with no control characters.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsGraphic(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

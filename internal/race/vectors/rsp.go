package vectors

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// isKnownAnswers tells NIST's text from JSON, by a file's name or how it begins.
func isKnownAnswers(path string, text []byte) bool {
	text = bytes.TrimSpace(text)
	return hasExtension(unpackedName(path), ".rsp") || bytes.HasPrefix(text, []byte("#")) || bytes.HasPrefix(text, []byte("count"))
}

// knownAnswerCases reads the lines "name = value" of a NIST .rsp file. A case
// begins at each count. The scheme is the heading, or else the file's name.
func knownAnswerCases(path string, text []byte) ([]*Case, error) {
	if bytes.HasPrefix(text, []byte("version https://git-lfs")) {
		return nil, errors.New("it is a Git LFS pointer; get the file itself with git lfs pull")
	}
	var cases []*Case
	var heading string
	number := 0
	text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
	for line := range bytes.Lines(text) {
		number++
		name, value, isField := strings.Cut(string(bytes.TrimSpace(line)), "=")
		name, value = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)
		switch {
		case name == "" && !isField:
		case strings.HasPrefix(name, "#"):
			if heading == "" && cases == nil {
				heading = schemeName(string(bytes.TrimLeft(line, "# \t")))
			}
		case name == "count" && isField:
			if heading == "" {
				file := unpackedName(path)
				heading = schemeName(strings.TrimSuffix(file, filepath.Ext(file)))
			}
			cases = append(cases, &Case{Name: "count " + value, Scheme: heading, Format: NIST, First: cases == nil, fields: scope{{}}})
		case cases == nil:
			return nil, ErrUnknownFormat
		case !isField:
			return nil, fmt.Errorf(`line %d is not "name = value"`, number)
		case cases[len(cases)-1].Has(name):
			return nil, fmt.Errorf("line %d: %w", number, &MalformedError{name, "comes twice in one case"})
		default:
			cases[len(cases)-1].fields[0][name] = value
		}
	}
	if cases != nil && cases[0].fields.get("pk") == "" {
		return nil, errors.New("its answers are empty, as in a .req file; give the .rsp file")
	}
	return cases, nil
}

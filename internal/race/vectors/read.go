package vectors

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrUnknownFormat marks a file that is well formed, but is no vector file.
var ErrUnknownFormat = errors.New(`it is neither a keyrace vector file ({"scheme", "cases"}) nor NIST's ACVP JSON or known answers`)

// Find returns the files below a folder that may hold vectors, in order.
func Find(folder string) ([]string, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, name)
		name = unpackedName(name)
		if err == nil && !entry.IsDir() && (hasExtension(name, ".rsp") || hasExtension(name, ".json") && !answersAPrompt(path)) {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}

// Read returns the cases in a file. Its errors name the file.
func Read(path string) ([]*Case, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	var document object
	if !isKnownAnswers(path, text) {
		document, err = parseJSON(path, text)
		if err != nil {
			return nil, err
		}
	}
	var cases []*Case
	switch {
	case document == nil:
		cases, err = knownAnswerCases(path, text)
	case document.get("testGroups") != nil:
		cases, err = acvpCases(path, document)
	case document.get("cases") != nil || document.get("scheme") != nil:
		cases, err = keyraceCases(document)
	default:
		err = ErrUnknownFormat
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return cases, nil
}

// keyraceCases reads our own format. A case also sees the fields of its file.
func keyraceCases(document object) ([]*Case, error) {
	scheme, ok := document.get("scheme").(string)
	if !ok {
		return nil, &MalformedError{"scheme", "is missing or is not a string"}
	}
	list, err := document.objects("cases")
	cases := make([]*Case, len(list))
	for i, fields := range list {
		cases[i] = &Case{
			Name: fmt.Sprint("case ", i+1), Scheme: schemeName(scheme), Format: Keyrace, fields: scope{document, fields},
		}
	}
	return cases, err
}

func schemeName(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

func readJSON(path string) (object, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	return parseJSON(path, text)
}

// parseJSON returns a file's object. ACVP's servers wrap theirs in an array, after
// one that gives the version. X-Wing's draft has a bare array of cases, which is read
// as a file in our format. Any other array or value gives an empty object.
func parseJSON(path string, text []byte) (object, error) {
	var value any
	if err := json.Unmarshal(text, &value); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
		}
		return nil, fmt.Errorf("%s: not valid JSON: %w", path, err)
	}
	if list, _ := value.([]any); len(list) > 0 {
		if first, _ := list[0].(map[string]any); first["eseed"] != nil {
			return object{"scheme": "x-wing", "cases": list}, nil
		}
		if len(list) == 2 {
			value = list[1]
		}
	}
	document, _ := value.(map[string]any)
	return newObject(document), nil
}

// An object is a JSON object whose names are in lower case.
type object map[string]any

func (o object) get(name string) any { return o[strings.ToLower(name)] }

func newObject(fields map[string]any) object {
	o := object{}
	for name, value := range fields {
		o[strings.ToLower(name)] = value
	}
	return o
}

// A scope has the fields of several objects. Later ones win. They are not copied,
// as a file's fields are seen by each of its cases.
type scope []object

func (s scope) get(name string) any {
	for _, o := range slices.Backward(s) {
		if value, ok := o[strings.ToLower(name)]; ok {
			return value
		}
	}
	return nil
}

// objects returns a field that is a list of objects.
func (o object) objects(name string) ([]object, error) {
	list, ok := o.get(name).([]any)
	if !ok {
		return nil, &MalformedError{name, "is missing or is not a list"}
	}
	objects := make([]object, len(list))
	for i, value := range list {
		fields, ok := value.(map[string]any)
		if !ok {
			return nil, &MalformedError{name, fmt.Sprintf("has something other than an object at position %d", i+1)}
		}
		objects[i] = newObject(fields)
	}
	return objects, nil
}

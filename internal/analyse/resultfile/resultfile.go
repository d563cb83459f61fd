// Package resultfile reads saved results, and checks them well enough that no
// later step has to.
package resultfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/textfile"
)

var errNotOurs = errors.New("it is not a keyrace results file; make one with: keyrace run --out FILE.json")

// Read returns the results in a file. Its errors name the file and the cause.
func Read(path string) (*bench.Results, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	results, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return results, nil
}

// ReadAll reads several files.
func ReadAll(paths []string) ([]*bench.Results, error) {
	all := make([]*bench.Results, len(paths))
	for i, path := range paths {
		results, err := Read(path)
		if err != nil {
			return nil, err
		}
		all[i] = results
	}
	return all, nil
}

func parse(text []byte) (*bench.Results, error) {
	if err := checkFormat(bytes.TrimSpace(text)); err != nil {
		return nil, err
	}
	results := new(bench.Results)
	if err := json.Unmarshal(text, results); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fmt.Errorf("the field %q cannot be a %s", wrong.Field, wrong.Value)
		}
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	if err := Validate(results); err != nil {
		return nil, err
	}
	completeWarnings(results)
	return results, nil
}

// Validate refuses what no race can give. It sets a missing number of threads to 1.
func Validate(results *bench.Results) error {
	if len(results.Results) == 0 {
		return errors.New("the file has no results")
	}
	seen := map[string]bool{}
	for i, row := range results.Results {
		if row == nil || row.ID == "" || row.Scheme == "" || row.Op == "" {
			return fmt.Errorf("result %d lacks its id, scheme or op", i+1)
		}
		if seen[row.ID] {
			return fmt.Errorf("two results have the id %q", row.ID)
		}
		if field := outOfRange(reflect.ValueOf(*row)); field != "" {
			return fmt.Errorf("result %q: the field %q is out of range", row.ID, field)
		}
		seen[row.ID] = true
		row.Threads = max(row.Threads, 1)
	}
	rest := *results
	rest.Results = nil
	if field := outOfRange(reflect.ValueOf(rest)); field != "" {
		return fmt.Errorf("the field %q is out of range", field)
	}
	return nil
}

// checkFormat comes first, because a newer format may have other types in it.
func checkFormat(text []byte) error {
	if len(text) == 0 {
		return errors.New("the file is empty")
	}
	if text[0] != '{' {
		return errNotOurs
	}
	var head struct{ Format any }
	err := json.NewDecoder(bytes.NewReader(text)).Decode(&head)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file is truncated")
	}
	if err != nil {
		return fmt.Errorf("the file is not valid JSON: %w", err)
	}
	format, _ := head.Format.(string)
	switch {
	case format == bench.Format:
		return nil
	case strings.HasPrefix(format, "keyrace/"):
		return fmt.Errorf("its format %.40q is newer than this keyrace reads (%s); upgrade keyrace", format, bench.Format)
	}
	return errNotOurs
}

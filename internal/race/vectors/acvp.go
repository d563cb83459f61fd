package vectors

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// ACVP keeps the questions and the answers in two files of one folder.
const (
	promptFile  = "prompt.json"
	answersFile = "expectedResults.json"
)

// answersAPrompt reports whether path holds the answers to a prompt beside it.
func answersAPrompt(path string) bool {
	return unpackedName(path) == answersFile && exists(beside(path, promptFile))
}

// beside returns the named file of path's folder, or its gzip if there is only that.
func beside(path, name string) string {
	path = filepath.Join(filepath.Dir(path), name)
	if !exists(path) && exists(path+gzipExtension) {
		return path + gzipExtension
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// acvpCases returns a case for each test, with the fields of its file, its group,
// and the test of the same name in the other file of a pair.
func acvpCases(path string, document object) ([]*Case, error) {
	cases, err := acvpTests(document)
	if err != nil {
		return nil, err
	}
	otherName := map[string]string{promptFile: answersFile, answersFile: promptFile}[unpackedName(path)]
	if otherName != "" {
		if err := join(cases, beside(path, otherName)); err != nil {
			return nil, fmt.Errorf("its other half: %w", err)
		}
	}
	for _, c := range cases {
		name, ok := c.fields.get("parameterSet").(string)
		if !ok {
			name, _ = c.fields.get("algorithm").(string)
		}
		c.Scheme = schemeName(name)
	}
	return cases, nil
}

// KeyIsSeed reports whether an ACVP case gives its private key as a seed. Only
// the revisions from tr1 on say which; the earlier ones give it expanded.
func (c *Case) KeyIsSeed() bool {
	if !c.Has("keyFormat") {
		return false
	}
	format := c.Text("keyFormat")
	if format != "seed" && format != "expanded" {
		c.Skip(fmt.Sprintf("keyrace does not know the key format %q", format))
	}
	return format == "seed"
}

func join(cases []*Case, path string) error {
	document, err := readJSON(path)
	if err != nil {
		return err
	}
	others, err := acvpTests(document)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	byName := map[string]scope{}
	for _, other := range others {
		byName[other.Name] = other.fields
	}
	for _, c := range cases {
		if byName[c.Name] == nil {
			return fmt.Errorf("%s: %s is missing", path, c.Name)
		}
		c.fields = slices.Concat(byName[c.Name], c.fields)
	}
	return nil
}

func acvpTests(document object) ([]*Case, error) {
	groups, err := document.objects("testGroups")
	if err != nil {
		return nil, err
	}
	var cases []*Case
	for _, group := range groups {
		tests, err := group.objects("tests")
		if err != nil {
			return nil, fmt.Errorf("tgId %v: %w", group.get("tgId"), err)
		}
		for _, test := range tests {
			name := fmt.Sprintf("tgId %v tcId %v", group.get("tgId"), test.get("tcId"))
			cases = append(cases, &Case{Name: name, Format: ACVP, fields: scope{document, group, test}})
		}
	}
	return cases, nil
}

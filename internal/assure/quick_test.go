package assure

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These tests need Go alone. They fail as soon as a change to the code would break the slow checks.

// TestProbeBuilds compiles every marker and planted leak, and looks for an operation of each public package.
func TestProbeBuilds(t *testing.T) {
	o := overlay{}
	o.declassify(t)
	o.shrinkTrees()
	plantLeaks(t, o)
	operations := strings.Fields(run(t, root, "go", "run", o.flag(t), "./internal/assure/probe", "list", ""))
	expectEveryPackage(t, operations)
}

func TestExemptRoutinesExist(t *testing.T) {
	var names []string
	for _, arch := range architectures {
		for _, r := range instrument(t, overlay{}, arch).routines {
			names = append(names, r.name)
			for _, pointer := range r.pointers {
				names = append(names, r.name+" "+pointer)
			}
		}
	}
	for kind, exempt := range exemptions(t) {
		for _, name := range exempt {
			if !slices.Contains(names, name) {
				t.Errorf("%s: [%s] names %q, which is not in the assembly", exemptionsFile, kind, name)
			}
		}
	}
}

var exemptionsFile = filepath.Join("testdata", "exemptions.txt")

// exemptions returns the lines of exemptionsFile, by the name of their section.
func exemptions(t *testing.T) map[string][]string {
	t.Helper()
	sections, section := map[string][]string{}, ""
	for line := range strings.Lines(read(t, exemptionsFile)) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			section = strings.Trim(line, "[]")
		default:
			sections[section] = append(sections[section], "internal/"+line)
		}
	}
	return sections
}

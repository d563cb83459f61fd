package submission

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

var (
	macroDefinition = lazy.Regexp(`(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)(.*)`)
	conditional     = lazy.Regexp(`^\s*#\s*(if|el|endif)`)
	macroComparison = lazy.Regexp(`^\s*#\s*(?:el)?if[\s(]+(\w+)\s*==\s*(\w+)`)
	identifier      = lazy.Regexp(`[A-Za-z_]\w*`)
)

// parameterSetWarnings names the parameter set that was built, where the headers
// have several and the user chose none. glue shows which headers give the sizes.
func (b *attempt) parameterSetWarnings(glue *object) []string {
	var headers string
	for _, path := range glue.inputs {
		headers += b.texts[filepath.Clean(path)] + "\n"
	}
	macros := definitions(b.api.expanded)
	branches := findBranches(headers)
	selectors := findSelectors(branches, sizeDependencies(macros, branches, b.api.prefix))
	var warnings []string
	for _, name := range slices.Sorted(maps.Keys(selectors)) {
		value, defined := macros[name]
		_, isAlias := selectors[value]
		if !defined || isAlias || len(selectors[name]) < 2 || b.userDefines(name, value) {
			continue
		}
		advice := "change that macro in its header"
		if hasDefault(headers, name) {
			advice = fmt.Sprintf("pass --cflags -D%s=VALUE", name)
		}
		warnings = append(warnings, fmt.Sprintf("it has several parameter sets (%s can be %s), and was built with %[1]s=%[3]s. For another, %[4]s.",
			name, strings.Join(selectors[name], ", "), value, advice))
	}
	return warnings
}

// definitions returns the macros in the preprocessor's output, with their values.
func definitions(expanded string) map[string]string {
	macros := map[string]string{}
	for _, match := range macroDefinition().FindAllStringSubmatch(expanded, -1) {
		macros[match[1]] = strings.TrimSpace(match[2])
	}
	return macros
}

// sizeDependencies returns the macros from which a scheme's sizes and name follow.
func sizeDependencies(macros map[string]string, branches []branch, prefix string) map[string]bool {
	var queue []string
	for _, name := range []string{"PUBLICKEYBYTES", "SECRETKEYBYTES", "CIPHERTEXTBYTES", "BYTES", "ALGNAME"} {
		queue = append(queue, prefix+"CRYPTO_"+name)
	}
	dependencies := map[string]bool{}
	for len(queue) > 0 {
		name := queue[0]
		queue = queue[1:]
		if dependencies[name] {
			continue
		}
		dependencies[name] = true
		queue = append(queue, identifier().FindAllString(macros[name], -1)...)
		for _, b := range branches {
			if b.defines == name {
				queue = append(queue, b.macro)
			}
		}
	}
	return dependencies
}

// A branch is a macro's definition under a line "#if MACRO == VALUE".
type branch struct{ macro, value, defines string }

func findBranches(headers string) []branch {
	var branches []branch
	var comparison []string // the one that opens the current branch, if any
	for line := range strings.Lines(headers) {
		if conditional().MatchString(line) {
			comparison = macroComparison().FindStringSubmatch(line)
			continue
		}
		definition := macroDefinition().FindStringSubmatch(line)
		if comparison != nil && definition != nil {
			branches = append(branches, branch{macro: comparison[1], value: comparison[2], defines: definition[1]})
		}
	}
	return branches
}

// findSelectors returns the macros that select a parameter set, each with its
// values. Such a macro has branches that define one of the dependencies, and is
// not itself defined in a branch.
func findSelectors(branches []branch, dependencies map[string]bool) map[string][]string {
	selectors := map[string][]string{}
	for _, b := range branches {
		if dependencies[b.defines] && !slices.Contains(selectors[b.macro], b.value) {
			selectors[b.macro] = append(selectors[b.macro], b.value)
		}
	}
	for _, b := range branches {
		delete(selectors, b.defines)
	}
	return selectors
}

// hasDefault reports whether the headers define a macro only if the flags have not.
func hasDefault(headers, macro string) bool {
	return regexp.MustCompile(`#\s*(ifndef\s+|if\s*!\s*defined[\s(]+)` + macro + `\b`).MatchString(headers)
}

// userDefines reports whether --cflags gives a macro this value.
func (b *attempt) userDefines(macro, value string) bool {
	flags := strings.ReplaceAll(strings.Join(b.cflags, " "), "-D ", "-D")
	return slices.Contains(strings.Fields(flags), "-D"+macro+"="+value)
}

package submission

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// makefiles returns the paths at which make looks for the folder's Makefile.
func (f *folder) makefiles() []string {
	return []string{filepath.Join(f.dir, "GNUmakefile"), filepath.Join(f.dir, "makefile"), filepath.Join(f.dir, "Makefile")}
}

var (
	makeComment  = lazy.Regexp(`#.*`)
	makeVariable = lazy.Regexp(`\$[({]\w+[)}]`)
	makeFileName = lazy.Regexp(`[\w*+./-]+\.(c|cc|cpp|cxx|s|S|o)\b`)
)

// makefileMayName reports whether the folder's Makefile may name a source, or its
// object. The Makefile is only searched, so a variable in a name matches anything.
func (f *folder) makefileMayName(source string) bool {
	for _, makefile := range f.makefiles() {
		text := makeComment().ReplaceAllString(readStart(makefile), "")
		text = makeVariable().ReplaceAllString(text, "*")
		for _, pattern := range makeFileName().FindAllString(text, -1) {
			if namesSource(path.Clean(pattern), source) {
				return true
			}
		}
	}
	return false
}

// namesSource reports whether a file name or a glob from a Makefile stands for a source.
func namesSource(pattern, source string) bool {
	if path.Base(pattern) == "*.o" {
		return false // This is in the rule that cleans up.
	}
	isObject := path.Ext(pattern) == ".o"
	if isObject {
		source = strings.TrimSuffix(source, path.Ext(source)) + ".o"
	}
	// An object may be put in any folder, and a variable may stand for any.
	if isObject || strings.Contains(path.Dir(pattern), "*") {
		pattern = path.Base(pattern)
	}
	return matchesAny([]string{pattern}, source)
}

// makefileDefinition returns the flag with which the folder's Makefile defines a macro,
// or "" unless there is just one, and it has no variable.
func (f *folder) makefileDefinition(macro string) string {
	definition := regexp.MustCompile(`-D` + regexp.QuoteMeta(macro) + `\b\S*`)
	var flags []string
	for _, makefile := range f.makefiles() {
		text := makeComment().ReplaceAllString(readStart(makefile), "")
		flags = append(flags, definition.FindAllString(text, -1)...)
	}
	flags = slices.Compact(flags)
	if len(flags) != 1 || !plainDefinition().MatchString(flags[0]) {
		return ""
	}
	return flags[0]
}

var plainDefinition = lazy.Regexp(`^-D\w+(=[\w.+-]+)?$`)

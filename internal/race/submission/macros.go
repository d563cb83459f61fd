package submission

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

var (
	macroName     = lazy.Regexp(`\b[A-Z_][A-Z0-9_]+\b`)
	errorLocation = lazy.Regexp(`(?m)^(.+?):(\d+):\d+: (?:fatal )?error`)
	condition     = lazy.Regexp(`^\s*#\s*(if|elif|endif)(\w*)(.*)`)
)

// macroInName takes a missing header, such as params-SET.h, to be named by a macro that
// is not defined. It returns that macro, and the values that would name a header.
func (b *attempt) macroInName(header string) (macro string, values []string) {
	for _, place := range macroName().FindAllStringIndex(header, -1) {
		before, after := regexp.QuoteMeta(header[:place[0]]), regexp.QuoteMeta(header[place[1]:])
		pattern := regexp.MustCompile("/" + before + "([^/]+)" + after + "$")
		name := header[place[0]:place[1]]
		if header == name+".h" {
			continue // Any header would match.
		}
		paths := slices.Collect(maps.Keys(b.texts))
		for _, file := range b.outside() {
			paths = append(paths, file.path)
		}
		for _, path := range paths {
			if match := pattern.FindStringSubmatch(filepath.ToSlash(path)); match != nil {
				values = append(values, match[1])
			}
		}
		slices.Sort(values)
		if values != nil && !slices.Contains(values, name) {
			return name, slices.Compact(values)
		}
		values = nil
	}
	return "", nil
}

// macroAdvice says how to give a macro one of its values.
func macroAdvice(macro string, values []string) string {
	advice := fmt.Sprintf("pass --cflags -D%s=%s", macro, values[0])
	if len(values) > 1 {
		advice += ", or another of its values: " + strings.Join(values[1:], ", ")
	}
	return advice
}

// macrosBefore returns those that are tested on the way to the #error of which a compiler tells.
func macrosBefore(output string) (macros []string) {
	location := errorLocation().FindStringSubmatch(output)
	if location == nil {
		return nil
	}
	lines := strings.Split(readStart(location[1]), "\n")
	number, err := strconv.Atoi(location[2])
	if err != nil || number > len(lines) {
		return nil
	}
	depth := 0 // of the conditionals that end before the #error
	for _, line := range slices.Backward(lines[:number]) {
		match := condition().FindStringSubmatch(line)
		switch {
		case match == nil:
		case match[1] == "endif":
			depth++
		case depth > 0 && match[1] == "if":
			depth--
		case depth == 0:
			test, _, _ := strings.Cut(match[3], "/") // A comment may follow.
			macros = append(macroName().FindAllString(test, -1), macros...)
			if match[1] == "if" {
				return slices.Compact(macros)
			}
		}
	}
	return nil
}

package submission

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// A lackError is a failure for want of a header, one of some macros, or symbols.
type lackError struct {
	error
	header          string
	macros, symbols []string
}

// supply looks for what the last try lacked, and reports whether another is worthwhile.
// Only the compiler and the linker know what a folder needs, so nothing is sought before they ask.
func (b *attempt) supply() bool {
	for _, cause := range b.causes {
		lack, ok := errors.AsType[*lackError](cause)
		if ok && (b.supplyMacro(lack.macros) || b.supplyHeader(lack.header) || b.supplySources(lack.symbols)) {
			return true
		}
	}
	return false
}

// supplyMacro defines the first of the macros to which the folder's Makefile gives one plain value.
func (b *attempt) supplyMacro(macros []string) bool {
	for _, macro := range macros {
		flag := b.makefileDefinition(macro)
		if flag != "" && !slices.Contains(b.macroFlags, flag) && !b.userSets(macro) {
			b.macroFlags = append(b.macroFlags, flag)
			clear(b.compiled)
			return true
		}
	}
	return false
}

func (b *attempt) userSets(macro string) bool {
	return regexp.MustCompile(`-[DU] ?` + macro + `\b`).MatchString(strings.Join(b.cflags, " "))
}

// supplyHeader adds the folder that has a header to the include path, if there is just one.
func (b *attempt) supplyHeader(header string) bool {
	folders := b.foldersWith(header)
	if len(folders) != 1 || slices.Contains(b.includes, folders[0]) {
		return false
	}
	b.includes = append(b.includes, folders[0])
	return true
}

// foldersWith returns the nearest folders outside from which a header could be included.
func (b *attempt) foldersWith(header string) (folders []string) {
	end := string(filepath.Separator) + header
	var found []outsideFile
	for _, file := range b.outside() {
		if strings.HasSuffix(file.path, end) {
			found = append(found, file)
		}
	}
	for _, path := range nearest(found) {
		folders = append(folders, strings.TrimSuffix(path, end))
	}
	return folders
}

// supplySources adds a rank of sources from outside that may define the symbols.
func (b *attempt) supplySources(symbols []string) bool {
	var rank []string
	for _, symbol := range symbols {
		rank = append(rank, b.likelyDefiners(symbol)...)
	}
	if rank == nil {
		return false
	}
	slices.Sort(rank)
	b.ranks = append(b.ranks, slices.Compact(rank))
	return true
}

// likelyDefiners returns the untried sources outside that mention a symbol: those that go
// with a header that is in use, or else the nearest.
func (b *attempt) likelyDefiners(symbol string) []string {
	tried := slices.Concat(b.ranks...)
	var untried, companions []outsideFile
	for _, file := range b.sourcesMentioning(symbol) {
		if slices.Contains(tried, file.path) {
			continue
		}
		untried = append(untried, file)
		header := strings.TrimSuffix(file.path, filepath.Ext(file.path)) + ".h"
		if slices.ContainsFunc(b.inputs, func(input string) bool { return sameFile(input, header) }) {
			companions = append(companions, file)
		}
	}
	if companions != nil {
		return nearest(companions)
	}
	return nearest(untried)
}

// sameFile reports whether a path, as the compiler gave it, is the absolute one.
func sameFile(path, absolute string) bool {
	whole, err := filepath.Abs(path)
	return err == nil && whole == absolute
}

// sourcesMentioning returns the sources outside that have a symbol's name. A macro may
// have put a prefix on it, so failing that they are those with the longest end of the name.
func (b *attempt) sourcesMentioning(symbol string) (files []outsideFile) {
	for name := plainName(symbol); name != "" && files == nil; _, name, _ = strings.Cut(name, "_") {
		word := wordPattern(name)
		for _, file := range b.outside() {
			if !isSource(file.path) || matchesAny(b.options.Exclude, b.relative(file.path)) {
				continue
			}
			text := b.text(file.path)
			if strings.Contains(text, name) && word.MatchString(text) && !definesMain().MatchString(text) {
				files = append(files, file)
			}
		}
	}
	return files
}

// plainName returns a symbol without the scope and the parameters that C++ gives it.
func plainName(symbol string) string {
	name, _, _ := strings.Cut(symbol, "(")
	return name[strings.LastIndex(name, ":")+1:]
}

func wordPattern(name string) *regexp.Regexp {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`)
}

// suppliedWarnings tells of what the user may not expect in a build: macros from the
// Makefile, and sources from outside, unless they are where shared code usually is.
func (b *attempt) suppliedWarnings(chosen []*object) (warnings []string) {
	if b.macroFlags != nil {
		warnings = append(warnings, fmt.Sprintf("it was built with %s, as its Makefile has it.", strings.Join(b.macroFlags, " ")))
	}
	var names []string
	for _, o := range chosen {
		if o.rank > lastResort && o.rank < len(b.ranks) && !usualPlace().MatchString(filepath.ToSlash(b.nameOf(o))) {
			names = append(names, b.nameOf(o))
		}
	}
	if names != nil {
		warnings = append(warnings, fmt.Sprintf("it was built with sources from outside it: %s.", strings.Join(names, ", ")))
	}
	return warnings
}

var usualPlace = lazy.Regexp(`^(\.\./)+([^/]+|(common|shared|src)/.*)$`)

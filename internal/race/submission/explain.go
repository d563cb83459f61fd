package submission

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// What gcc, clang and the linkers print.
var (
	missingHeader  = lazy.Regexp(`error: (?:([^\s:']+): No such file or directory|'([^']+)' file not found)`)
	missingMacro   = lazy.Regexp(`error: (?:'([A-Z_]\w*)' undeclared|use of undeclared identifier '([A-Z_]\w*)')`)
	errorDirective = lazy.Regexp(`error: #error.*|error: .*\n.*#\s*error`)
	anyError       = lazy.Regexp(`(?im)^.*\berror\b.*$`)
	missingLibrary = lazy.Regexp(`(?:cannot find -l|library not found for -l|library ')([\w+.-]*[\w+])`)
	missingSymbol  = lazy.Regexp("undefined reference to [`']([^']+)'|undefined symbol: (.+)|\"_?([^\"]+)\", referenced from")
)

// remedies says how to get a header or a library, by how its name begins.
var remedies = []struct{ prefixes, remedy string }{
	{"crypto_", "it belongs to another of SUPERCOP's primitives; keyrace builds only folders that need none"},
	{"openssl/ crypto", "install OpenSSL's headers (apt install libssl-dev)"},
	{"gmp", "install GMP (apt install libgmp-dev)"},
	{"NTL/ ntl", "install NTL (apt install libntl-dev)"},
	{"stdc++ c++", "install a C++ compiler (apt install g++)"},
	{"libkeccak keccak/", "keyrace supplies only SHA-3, SHAKE and SP 800-185; build github.com/XKCP/XKCP at commit e774b960, " +
		"and pass its folder with --cflags -I and its libkeccak.a with --ldflags"},
}

func remedyFor(name, otherwise string) string {
	for _, c := range remedies {
		if slices.ContainsFunc(strings.Fields(c.prefixes), func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			return c.remedy
		}
	}
	return otherwise
}

// captured returns whichever of a pattern's groups matched first, or "".
func captured(pattern *regexp.Regexp, output string) string {
	if match := pattern.FindStringSubmatch(output); match != nil {
		return strings.Join(match[1:], "")
	}
	return ""
}

// maxQuoted is how many characters of a tool's message are passed on.
const maxQuoted = 300

// firstLine returns the first line that tells of an error, or else the first at all.
func firstLine(output string, err error) string {
	line := anyError().FindString(output)
	if line == "" {
		line, _, _ = strings.Cut(strings.TrimSpace(output), "\n")
	}
	if line == "" {
		return err.Error()
	}
	return fmt.Sprintf("%.*s", maxQuoted, line)
}

// shorten drops the folder's path from the names of its files.
func (b *attempt) shorten(output string) string {
	return strings.NewReplacer(b.dir+"/", "", b.work+"/", "").Replace(output)
}

// explain turns a compiler's error messages into one cause and its remedy.
func (b *attempt) explain(output string, err error) error {
	const fromMakefile = "pass the macros that its Makefile sets, with --cflags -DNAME=VALUE"
	if header := captured(missingHeader(), output); header != "" {
		return b.explainHeader(header)
	}
	line := firstLine(b.shorten(output), err)
	if macro := captured(missingMacro(), line); macro != "" {
		return &lackError{error: fmt.Errorf("%s is not defined; %s", macro, fromMakefile), macros: []string{macro}}
	}
	switch {
	case errorDirective().MatchString(output):
		macros, advice := macrosBefore(output), fromMakefile
		if macros != nil {
			advice += " (this line depends on " + strings.Join(macros, ", ") + ")"
		}
		return &lackError{error: fmt.Errorf("%s; %s", line, advice), macros: macros}
	case strings.Contains(output, "cc1plus"):
		return fmt.Errorf("it has C++; %s", remedyFor("c++", ""))
	}
	return fmt.Errorf("%s; mend that, or try other --cflags or another --cc", line)
}

func (b *attempt) explainHeader(header string) error {
	if macro, values := b.macroInName(header); macro != "" {
		err := fmt.Errorf("the macro %s picks the header %s, and is not defined; %s", macro, header, macroAdvice(macro, values))
		return &lackError{error: err, macros: []string{macro}}
	}
	advice := remedyFor(header, "pass its folder with --cflags -IFOLDER")
	if folders := b.foldersWith(header); len(folders) > 1 {
		advice = "several folders have one, so pass --cflags -I" + strings.Join(folders, " or -I")
	}
	return &lackError{error: fmt.Errorf("the header %s is missing; %s", header, advice), header: header}
}

// explainLink does the same for the linker. A symbol is mostly missing because
// its file would not compile.
func (b *attempt) explainLink(output string, err error, compiled, failed []*object) error {
	if library := captured(missingLibrary(), output); library != "" {
		return fmt.Errorf("the library lib%s is missing; %s", library, remedyFor(library, "pass its folder with --ldflags -LFOLDER"))
	}
	var symbols []string
	for _, match := range missingSymbol().FindAllStringSubmatch(output, -1) {
		if symbol := strings.Join(match[1:], ""); !slices.Contains(symbols, symbol) {
			symbols = append(symbols, symbol)
		}
	}
	if symbols == nil {
		cause, _, _ := strings.Cut(strings.TrimSpace(b.shorten(output)), "\n")
		return fmt.Errorf("linking failed: %s; check --ldflags", firstLine(cause, err))
	}
	culprit := b.likelyCulprit(symbols[0], failed)
	switch {
	case culprit == nil:
	case definesMain().MatchString(b.text(culprit.source)):
		// A test program may only call what is missing.
		lack := lackError{}
		if own, ok := errors.AsType[*lackError](culprit.err); ok {
			lack = *own
		}
		lack.error, lack.symbols = culprit.err, symbols
		return &lack
	default:
		return culprit.err // No file from outside may stand in for it.
	}
	symbol := symbols[0]
	if o := b.switchedOffIn(symbol, compiled); o != nil {
		return fmt.Errorf("nothing defines %s, as the macros leave it out of %s; pass other macros with --cflags, or leave out %s with --exclude",
			symbol, b.nameOf(o), strings.Join(b.namesOf(usersOf(symbol, compiled)), " and "))
	}
	remedy := "pass the library that has it with --ldflags"
	if strings.Contains(symbol, "Keccak") {
		remedy = remedyFor("libkeccak", "")
	} else if b.hasScript() {
		remedy = "if a script in the folder generates its source, run that first, as keyrace runs no Makefile; else " + remedy
	}
	return &lackError{error: fmt.Errorf("nothing defines %s; %s", symbol, remedy), symbols: symbols}
}

// likelyCulprit returns the file, of those that would not compile, that should have
// defined a symbol, or nil.
func (b *attempt) likelyCulprit(symbol string, failed []*object) *object {
	var suspects, programs []*object
	for _, o := range failed {
		text := b.text(o.source)
		mentions := strings.Contains(text, plainName(symbol))
		switch {
		case mentions && definesMain().MatchString(text):
			programs = append(programs, o)
		case mentions:
			return o
		// A macro may rename a symbol, so a file that was chosen for one, or lies at
		// the top, need not mention it. The folder's own generator is never needed.
		case o.rank > lastResort, o.rank == atTheTop && !strings.Contains(b.nameOf(o), "rng"):
			suspects = append(suspects, o)
		}
	}
	return cmp.Or(append(suspects, programs...)...)
}

func usersOf(symbol string, objects []*object) []*object {
	return slices.DeleteFunc(slices.Clone(objects), func(o *object) bool { return !slices.Contains(o.needs, symbol) })
}

const noNISTAdvice = "add an api.h that defines CRYPTO_PUBLICKEYBYTES and the other sizes, and gives its functions NIST's names; " +
	"or build it as a library, if it is one that --lib takes"

var nistName = lazy.Regexp(`CRYPTO_PUBLICKEYBYTES|crypto_(kem|sign|encrypt)_keypair`)

// hasNISTNames reports whether the folder's files have any, or a header that api.h names by its path.
func (f *folder) hasNISTNames() bool {
	included := includedHeader().FindAllStringSubmatch(f.texts[filepath.Join(f.dir, apiHeader)], -1)
	return f.mentions(nistName()) || slices.ContainsFunc(included, func(match []string) bool {
		return nistName().MatchString(readStart(filepath.Join(f.dir, match[1])))
	})
}

// explainFolder puts what is wrong with the whole folder before the error that followed from it.
func (b *attempt) explainFolder(err error) error {
	switch {
	case b.api.expanded == "" && !b.hasNISTNames():
		return errors.New("it is no NIST folder, as its api.h declares something else; to race this code, " + noNISTAdvice)
	case b.api.expanded != "" && len(slices.Concat(b.ranks...)) == 0:
		return errors.New("it has no C, C++ or assembly file, and none around it has NIST's functions")
	}
	return err
}

// hasScript reports whether the folder has what may be a script that writes code.
func (f *folder) hasScript() bool {
	entries, _ := os.ReadDir(f.dir) // It has been read before.
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return strings.Contains(entry.Name(), "asmgen") || slices.Contains([]string{".py", ".pl", ".sage"}, filepath.Ext(entry.Name()))
	})
}

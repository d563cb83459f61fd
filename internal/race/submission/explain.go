package submission

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// What gcc, clang and the linkers print.
var (
	missingHeader  = regexp.MustCompile(`error: (?:([^\s:']+): No such file or directory|'([^']+)' file not found)`)
	missingMacro   = regexp.MustCompile(`error: (?:'([A-Z_]\w*)' undeclared|use of undeclared identifier '([A-Z_]\w*)')`)
	errorDirective = regexp.MustCompile(`error: #error.*|error: .*\n.*#\s*error`)
	anyError       = regexp.MustCompile(`(?im)^.*\berror\b.*$`)
	missingLibrary = regexp.MustCompile(`(?:cannot find -l|library not found for -l|library ')([\w+.-]*[\w+])`)
	missingSymbol  = regexp.MustCompile("undefined reference to [`']([^']+)'|undefined symbol: (.+)|\"_?([^\"]+)\", referenced from")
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
	line := anyError.FindString(output)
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
	output = b.shorten(output)
	if header := captured(missingHeader, output); header != "" {
		return fmt.Errorf("the header %s is missing; %s", header, remedyFor(header, "pass its folder with --cflags -IFOLDER"))
	}
	line := firstLine(output, err)
	if macro := captured(missingMacro, line); macro != "" {
		return fmt.Errorf("%s is not defined; %s", macro, fromMakefile)
	}
	switch {
	case errorDirective.MatchString(output):
		return fmt.Errorf("%s; %s", line, fromMakefile)
	case strings.Contains(output, "cc1plus"):
		return fmt.Errorf("it has C++; %s", remedyFor("c++", ""))
	}
	return fmt.Errorf("%s; mend that, or try other --cflags or another --cc", line)
}

// explainLink does the same for the linker. A symbol is mostly missing because
// its file would not compile.
func (b *attempt) explainLink(output string, err error, failed []*object) error {
	if library := captured(missingLibrary, output); library != "" {
		return fmt.Errorf("the library lib%s is missing; %s", library, remedyFor(library, "pass its folder with --ldflags -LFOLDER"))
	}
	symbol := captured(missingSymbol, output)
	if symbol == "" {
		cause, _, _ := strings.Cut(strings.TrimSpace(b.shorten(output)), "\n")
		return fmt.Errorf("linking failed: %s; check --ldflags", firstLine(cause, err))
	}
	name, _, _ := strings.Cut(symbol, "(")
	for _, o := range failed {
		if strings.Contains(b.texts[o.source], name) {
			return o.err
		}
	}
	// Failing that, any file at the top is the likely cause, except the folder's own generator.
	for _, o := range failed {
		if o.rank == atTheTop && !strings.Contains(b.nameOf(o), "rng") {
			return o.err
		}
	}
	remedy := "pass the library that has it with --ldflags"
	if strings.Contains(symbol, "Keccak") {
		remedy = remedyFor("libkeccak", "")
	} else if b.hasScript() {
		remedy = "if a script in the folder generates its source, run that first, as keyrace runs no Makefile; else " + remedy
	}
	return fmt.Errorf("nothing defines %s; %s", symbol, remedy)
}

// hasScript reports whether the folder has what may be a script that writes code.
func (f *folder) hasScript() bool {
	entries, _ := os.ReadDir(f.dir) // It has been read before.
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return strings.Contains(entry.Name(), "asmgen") || slices.Contains([]string{".py", ".pl", ".sage"}, filepath.Ext(entry.Name()))
	})
}

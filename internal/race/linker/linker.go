// Package linker makes a loadable library of one that is not: a static archive, or a
// shared library that leaves randombytes to its user. It compiles none of their code.
package linker

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/keyrace/keyrace/internal/base/lazy"
	"github.com/keyrace/keyrace/internal/race/dynlib"
)

//go:embed c/random.c
var randomSource string

// librandombytes is the name that that library's header gives to randombytes.
const librandombytes = "randombytes_internal_void_voidstar_longlong"

// A Linker keeps what it makes in a temporary folder, until it is closed. Its zero value is ready.
type Linker struct {
	folder string
	made   int
}

// Close deletes the libraries that were made.
func (l *Linker) Close() {
	if l.folder != "" {
		_ = os.RemoveAll(l.folder) // The system clears what is left.
	}
}

// start saves C source, and returns its path and that of a new library.
func (l *Linker) start(text string) (source, output string, err error) {
	if l.folder == "" {
		l.folder, err = os.MkdirTemp("", "keyrace")
		if err != nil {
			return "", "", err
		}
	}
	l.made++
	stem := filepath.Join(l.folder, fmt.Sprint(l.made))
	return stem + ".c", stem + ".so", os.WriteFile(stem+".c", []byte(text), 0o600)
}

func randomAs(name string) string { return "#define RANDOMBYTES " + name + "\n" + randomSource }

// AddRandombytes returns a library that defines randombytes, and loads a shared one that needs it.
func (l *Linker) AddRandombytes(ctx context.Context, path string) (string, error) {
	source, output, err := l.start(randomAs("randombytes"))
	if err != nil {
		return "", err
	}
	keep := "-Wl,--no-as-needed"
	if runtime.GOOS == "darwin" {
		keep = "-Wl,-needed_library"
	}
	return output, compile(ctx, "-shared", "-o", output, source, keep, path, "-Xlinker", "-rpath", "-Xlinker", filepath.Dir(path), "-pthread")
}

// Link returns a library with those of an archive's symbols that match, and all that they need.
func (l *Linker) Link(ctx context.Context, archive *Archive, wanted *regexp.Regexp) (string, error) {
	text, libraries := archive.addresses(wanted), archive.dependencies()
	if archive.needs("randombytes") {
		source, flags := archive.randomness(ctx)
		text += source
		libraries = append(libraries, flags...)
	}
	source, output, err := l.start(text)
	if err != nil {
		return "", err
	}
	arguments := slices.Concat([]string{"-o", output, source, archive.path}, libraries)
	if runtime.GOOS == "darwin" {
		return output, compile(ctx, append(arguments, "-shared")...)
	}
	// With its symbols bound inside it, a shared library can hold code that was compiled for a
	// position-independent program, which is what most compilers make by default.
	arguments = append(arguments, "-Wl,-z,noexecstack")
	err = compile(ctx, append(arguments, "-shared", "-Wl,-Bsymbolic,-z,defs,-z,text")...)
	if err != nil && strings.Contains(err.Error(), "relocation") {
		return l.linkAtFixedAddress(ctx, arguments, output)
	}
	return output, err
}

// addresses returns C that exports the address of each symbol that matches.
func (a *Archive) addresses(wanted *regexp.Regexp) string {
	var text strings.Builder
	text.WriteString("#define TEXT(prefix) #prefix\n#define LABEL(prefix, name) __asm__(TEXT(prefix) name)\n")
	for _, name := range slices.Sorted(maps.Keys(a.isCode)) {
		if !wanted.MatchString(name) {
			continue
		}
		declarator := "[]"
		if a.isCode[name] {
			declarator = "()"
		}
		// The label keeps these declarations from clashing with a header's.
		fmt.Fprintf(&text, "extern char keyrace_%[1]s%[2]s LABEL(__USER_LABEL_PREFIX__, \"%[1]s\");\n", name, declarator)
		fmt.Fprintf(&text, "void *const %s%s = (void *)keyrace_%[2]s;\n", dynlib.AddressPrefix, name)
	}
	return text.String()
}

// dependencies returns the flags for the libraries that an archive's users must link.
func (a *Archive) dependencies() []string {
	cxx := "-lstdc++"
	if runtime.GOOS == "darwin" {
		cxx = "-lc++"
	}
	flags := []string{"-lm", "-ldl", "-pthread"}
	if a.needs("_Z") || a.needs("__gxx_") || a.needs("__cxa_guard") {
		flags = append(flags, cxx)
	}
	if a.needs("EVP_") || a.needs("RAND_") {
		flags = append(flags, "-lcrypto")
	}
	return flags
}

// randomness returns the C source or the flags that give an archive its randombytes. One that
// asks for librandombytes gets that, if it lies beside the archive or is the system's.
func (a *Archive) randomness(ctx context.Context) (source string, flags []string) {
	if !a.used[librandombytes] {
		return randomAs("randombytes"), nil
	}
	folder := filepath.Dir(a.path)
	flags = []string{"-L" + folder, "-Xlinker", "-rpath", "-Xlinker", folder, "-lrandombytes"}
	err := compile(ctx, append([]string{"-shared", "-o", os.DevNull}, flags...)...)
	if err != nil {
		return randomAs(librandombytes), nil
	}
	return "", flags
}

// compile runs the C compiler that $CC names, or else cc.
func compile(ctx context.Context, arguments ...string) error {
	command, err := shellquote.Split(cmp.Or(strings.TrimSpace(os.Getenv("CC")), "cc"))
	if err != nil {
		return fmt.Errorf("$CC: %w", err)
	}
	_, err = run(ctx, slices.Concat(command, []string{"-O2", "-fPIC", "-w"}, arguments)...)
	if err != nil {
		return fmt.Errorf("it does not link: %w", err)
	}
	return nil
}

// cause matches what a linker says of the commonest failures, without the place.
var cause = lazy.Regexp(`(undefined (reference|symbol)|cannot find|relocation \w+ |multiple definition).*`)

// run returns a tool's output, or an error of one line.
func run(ctx context.Context, words ...string) (string, error) {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Env = append(os.Environ(), "LC_ALL=C") // Its messages are parsed, so they must be in English.
	var messages strings.Builder
	cmd.Stderr = &messages
	output, err := cmd.Output()
	switch {
	case err == nil:
		return string(output), nil
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%s was not found; install a C compiler and binutils (apt install gcc), or give a shared library that needs nothing more", words[0])
	}
	first, _, _ := strings.Cut(messages.String(), "\n")
	return "", cmp.Or(ctx.Err(), errors.New(cmp.Or(cause().FindString(messages.String()), first, err.Error())))
}

package submission

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// An attempt builds one folder with one compiler and one tuning.
type attempt struct {
	ctx context.Context
	*Builder
	*folder
	compiler *compiler
	tuning   []string
	// work is a scratch folder, which gets the executable.
	work        string
	folderFlags []string
	// api is the header that gives the sizes, once it has been found.
	api api
	// objects counts the object files, which are named by number.
	objects atomic.Int64
	// compiled keeps the objects from one try to the next, and outsideTexts the files that were searched.
	compiled     map[compilation]*object
	outsideTexts map[string]string
	// macroFlags are taken from the Makefile.
	macroFlags []string
	// causes holds the errors that stopped the last try.
	causes []error

	inputs, warnings []string
}

// A compilation is a source, and the language that it is taken to be in.
type compilation struct {
	source string
	cxx    bool
}

// text returns the start of a source, in the folder or outside it.
func (b *attempt) text(path string) string {
	if text, inside := b.texts[path]; inside {
		return text
	}
	if _, read := b.outsideTexts[path]; !read {
		b.outsideTexts[path] = readStart(path)
	}
	return b.outsideTexts[path]
}

func (b *attempt) executable() string { return filepath.Join(b.work, "executable") }

func (b *attempt) compileFlags(cxx bool) []string {
	return slices.Concat(b.tuning, b.compiler.target, lenientFlags, languageFlags(cxx), b.folderFlags, b.macroFlags, b.cflags)
}

func (b *attempt) compile(source string, cxx bool) *object {
	number := b.objects.Add(1)
	path := filepath.Join(b.work, fmt.Sprint(number, ".o"))
	return b.compileObject(source, path, b.compileFlags(cxx))
}

// compileAll compiles on every core. With allCxx, .c files are taken to be C++.
func (b *attempt) compileAll(sources []string, allCxx bool) []*object {
	objects := make([]*object, len(sources))
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	compilations := make([]compilation, len(sources))
	for i, source := range sources {
		c := compilation{source, isCxx(source) || allCxx && filepath.Ext(source) == ".c"}
		compilations[i], objects[i] = c, b.compiled[c]
		if objects[i] != nil {
			continue
		}
		cores <- struct{}{}
		group.Go(func() {
			objects[i] = b.compile(c.source, c.cxx)
			<-cores
		})
	}
	group.Wait()
	for i, o := range objects {
		if o.err == nil {
			b.compiled[compilations[i]] = o
		}
	}
	return objects
}

var (
	targetFlag = lazy.Regexp(`^-(m|f|g|-sysroot=|-target=)`)
	cxxSymbol  = lazy.Regexp(`^_(_?Z|_+cxa_(guard|throw)|_+gxx_)`)
)

// supportObject returns one of the files under c/, compiled once for all folders. It
// gets only some of the user's flags, as a macro could rename anything.
func (b *attempt) supportObject(name string) (*object, error) {
	flags := slices.Concat(fullTuning, b.compiler.target, []string{"-w"}, languageFlags(isCxx(name)))
	for _, flag := range b.cflags {
		if targetFlag().MatchString(flag) {
			flags = append(flags, flag)
		}
	}
	source := filepath.Join(b.support, name)
	path := source + "-" + digest(b.machine, b.compiler.command, b.compiler.version, b.compiler.digest, flags) + ".o"
	if !isFile(path) {
		o := b.compileObject(source, filepath.Join(b.work, name+".o"), flags)
		if o.err != nil {
			return nil, fmt.Errorf("keyrace's own wrapper does not compile: %w", o.err)
		}
		if err := os.Rename(o.path, path); err != nil {
			return nil, err
		}
	}
	o := &object{source: source, path: path, rank: len(b.ranks)}
	return o, b.readSymbols(o)
}

// build leaves an executable in the scratch folder.
func (b *attempt) build() error {
	b.folder = b.clone()
	b.compiled, b.outsideTexts = map[compilation]*object{}, map[string]string{}
	for {
		b.causes, b.inputs = nil, nil
		err := b.buildOnce()
		if err == nil || isAmbiguity(err) || b.ctx.Err() != nil {
			return err
		}
		if !b.supply() {
			return b.explainFolder(err)
		}
	}
}

// buildOnce builds with the files and the macros that have been found so far.
func (b *attempt) buildOnce() error {
	b.folderFlags = b.flags(filepath.Join(b.support, "include"))
	hasCxx := slices.ContainsFunc(slices.Concat(b.ranks[atTheTop], b.ranks[elsewhere]), isCxx)
	// Each try says whether .c files are compiled as C++. The likelier comes first.
	tries := []bool{false}
	if hasCxx {
		tries = []bool{false, true}
	} else if b.mentions(includesCxx()) {
		tries = []bool{true, false}
	}
	var firstErr error
	for _, allCxx := range tries {
		err := b.buildAs(allCxx, hasCxx)
		if err == nil || isAmbiguity(err) {
			return err
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return cmp.Or(b.ctx.Err(), firstErr)
}

// buildAs compiles the sources rank by rank, and after each rank tries to link them
// with the glue for each kind of scheme that the folder may be.
func (b *attempt) buildAs(allCxx, hasCxx bool) error {
	glues, err := b.compileGlue(allCxx)
	if hasCxx && !allCxx {
		// Without extern "C", only C++ can call the functions.
		more, cxxErr := b.compileGlue(true)
		glues = append(glues, more...)
		if cxxErr == nil {
			err = nil
		}
	}
	if err != nil {
		b.causes = append(b.causes, err)
		return err
	}
	for _, glue := range glues {
		b.inputs = append(b.inputs, glue.inputs...)
	}
	var candidates, failed []*object
	var linkErr error
	var linkCauses []error
	for rank, sources := range b.ranks {
		for _, o := range b.compileAll(sources, allCxx) {
			o.rank = rank
			if o.err == nil {
				candidates = append(candidates, o)
			} else {
				failed = append(failed, o)
			}
			b.inputs = append(b.inputs, o.inputs...)
		}
		if len(sources) == 0 && (rank < lastResort || linkErr != nil) {
			continue
		}
		linkErr, linkCauses = nil, nil
		for _, glue := range glues {
			err := b.link(glue, candidates, failed)
			if err == nil {
				return nil
			}
			if isAmbiguity(err) {
				return err // Another glue might link, but would race another kind of scheme.
			}
			linkErr = cmp.Or(linkErr, err)
			linkCauses = append(linkCauses, err)
		}
	}
	b.causes = append(b.causes, linkCauses...)
	return linkErr
}

// libraries lists, for part of a header's path, what its users must link.
var libraries = []struct {
	header string
	flags  []string
}{
	{"/NTL/", []string{"-lntl", "-lgmp"}},
	{"/gmpxx.h", []string{"-lgmpxx"}},
	{"/gmp.h", []string{"-lgmp"}},
	{"/openssl/", []string{"-lcrypto"}},
	{"/sodium.h", []string{"-lsodium"}},
}

func (b *attempt) link(glue *object, candidates, failed []*object) error {
	usesCxx := slices.ContainsFunc(append(slices.Clip(candidates), glue), func(o *object) bool {
		return slices.ContainsFunc(o.needs, cxxSymbol().MatchString)
	})
	names := []string{"driver.c", "random.c"}
	if usesCxx {
		names = append(names, "random_names.cpp")
	}
	var roots []*object
	for _, name := range names {
		o, err := b.supportObject(name)
		if err != nil {
			return err
		}
		o.needs = nil // Nothing in the folder may stand in for the C library.
		roots = append(roots, o)
	}
	if slices.ContainsFunc(candidates, func(o *object) bool { return o.reads(keccakHeader) }) {
		keccak, err := b.supportObject("keccak.c")
		if err != nil {
			return err
		}
		candidates = append(slices.Clip(candidates), keccak)
	}
	chosen, warnings, err := b.choose(append(roots, glue), candidates)
	if err != nil {
		return err
	}

	arguments := slices.Concat(b.tuning, b.compiler.target, b.cflags, []string{"-o", b.executable()})
	for _, o := range chosen {
		arguments = append(arguments, o.path)
	}
	arguments = append(arguments, b.ldflags...)
	for _, library := range libraries {
		if slices.ContainsFunc(chosen, func(o *object) bool { return o.reads(library.header) }) {
			arguments = append(arguments, library.flags...)
		}
	}
	arguments = append(arguments, systemLibraries(usesCxx)...)
	if output, err := b.compiler.run(b.ctx, arguments...); err != nil {
		return b.explainLink(output, err, candidates, failed)
	}
	linked, err := b.linkerInputs(arguments)
	b.inputs = slices.Concat(b.inputs, linked, b.makefiles())
	b.warnings = slices.Concat(warnings, b.suppliedWarnings(chosen), b.parameterSetWarnings(glue))
	return err
}

func systemLibraries(cxx bool) []string {
	flags, runtimeLibrary := []string{"-lm", "-pthread"}, "-lc++"
	if runtime.GOOS == "linux" {
		// A file that is needed may also define main or randombytes. Ours come first.
		flags, runtimeLibrary = append(flags, "-no-pie", "-Wl,--allow-multiple-definition"), "-lstdc++"
	}
	if cxx {
		flags = append(flags, runtimeLibrary)
	}
	return flags
}

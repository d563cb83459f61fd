// Package submission builds and runs folders of C code that have the interface
// of NIST's post-quantum competition. It compiles a folder's sources with a
// wrapper of its own, under c/, into an executable in a cache. It never runs a
// Makefile, and writes nothing to the folder.
package submission

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/child"
)

// Options say what to build, and how.
type Options struct {
	// Folders each hold api.h, or lie above any number that do.
	Folders []string
	// Compilers are commands. With several, each folder is built with each.
	Compilers []string
	// CFlags and LDFlags are split into words as a shell would.
	CFlags, LDFlags []string
	// Exclude has patterns of source files to leave out.
	Exclude []string
	// Progress, if set, is told of each build that the cache does not have.
	Progress func(number, total int, folder string)
}

// A Builder holds what all builds share. Its programs run until it is closed.
type Builder struct {
	options         Options
	timeout         time.Duration
	compilers       []*compiler
	cflags, ldflags []string
	// machine tells CPUs apart, as executables are tuned to one.
	machine        string
	cache, support string
	temporary      bool

	// Programs holds those that were built, and Warnings tells of those that were not.
	Programs []*Program
	Warnings []string
}

// Build builds every folder. It is an error if one of those named gives no
// program at all. timeout limits one call of a folder's code.
func Build(ctx context.Context, options Options, timeout time.Duration) (*Builder, error) {
	b := &Builder{options: options, timeout: timeout}
	var err error
	if len(options.Folders) > 0 {
		err = b.buildAll(ctx)
	} else if len(options.Compilers)+len(options.CFlags)+len(options.LDFlags)+len(options.Exclude) > 0 {
		err = errors.New("--cc, --cflags, --ldflags and --exclude need a --submission to build")
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Close ends the programs' processes.
func (b *Builder) Close() {
	for _, p := range b.Programs {
		_ = p.Close() // It cannot fail.
	}
	if b.temporary {
		_ = os.RemoveAll(b.cache) // The system clears what is left.
	}
}

func splitFlags(flag string, texts []string) (words []string, err error) {
	for _, text := range texts {
		more, err := shellquote.Split(text)
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", flag, text, err)
		}
		words = append(words, more...)
	}
	return words, nil
}

func (b *Builder) prepare(ctx context.Context) (err error) {
	b.cflags, err = splitFlags("--cflags", b.options.CFlags)
	if err != nil {
		return err
	}
	b.ldflags, err = splitFlags("--ldflags", b.options.LDFlags)
	if err != nil {
		return err
	}
	for _, pattern := range b.options.Exclude {
		if _, err := filepath.Match(pattern, ""); err != nil {
			return fmt.Errorf("--exclude %s: %w", pattern, err)
		}
	}
	names := b.options.Compilers
	if names == nil {
		names = []string{""}
	}
	for i, name := range names {
		c, err := findCompiler(ctx, name)
		if err != nil {
			return err
		}
		if slices.Index(names, name) == i {
			b.compilers = append(b.compilers, c)
		}
	}
	machine := bench.NewResults().Machine
	b.machine = fmt.Sprint(machine.CPU, machine.Features, machine.Arch)
	b.cache, b.temporary, err = openCache()
	if err != nil {
		return err
	}
	b.support, err = writeSupport(b.cache)
	return err
}

func (b *Builder) buildAll(ctx context.Context) error {
	below := make([][]string, len(b.options.Folders))
	seen := map[string]bool{}
	for i, root := range b.options.Folders {
		folders, err := findFolders(root)
		if err != nil {
			return fmt.Errorf("--submission %s: %w", root, err)
		}
		for _, dir := range folders {
			whole, _ := filepath.Abs(dir) // Reading the folder reports that error.
			if !seen[whole] {
				seen[whole] = true
				below[i] = append(below[i], dir)
			}
		}
	}
	if err := b.prepare(ctx); err != nil {
		return err
	}
	number, total := 0, len(seen)*len(b.compilers)
	for i, folders := range below {
		var failures []string
		for _, dir := range folders {
			for _, c := range b.compilers {
				number++
				p := &Program{Dir: dir, compiler: c, builder: b}
				err := b.add(ctx, p, number, total)
				if ctx.Err() != nil {
					return ctx.Err()
				}
				if err != nil {
					failures = append(failures, fmt.Sprintf("%s does not build: %v", p.Label(), err))
				}
			}
		}
		tried := len(folders) * len(b.compilers)
		switch {
		case tried == 1 && len(failures) == 1:
			return errors.New(failures[0])
		case tried > 0 && len(failures) == tried:
			return &Failures{b.options.Folders[i], failures}
		}
		b.Warnings = append(b.Warnings, failures...)
	}
	return nil
}

// Failures is the error for a folder of which no part builds.
type Failures struct {
	Folder string
	Causes []string
}

// Error leaves the causes out, as they are many.
func (f *Failures) Error() string { return "--submission " + f.Folder + ": nothing builds" }

// add takes a program from the cache, or builds it.
func (b *Builder) add(ctx context.Context, p *Program, number, total int) (err error) {
	p.folder, err = readFolder(p.Dir, b.options.Exclude)
	if err != nil {
		return err
	}
	here := ""
	if len(b.cflags)+len(b.ldflags) > 0 {
		here, _ = os.Getwd() // Flags may hold relative paths.
	}
	f, c := p.folder, p.compiler
	p.executable = filepath.Join(b.cache, digest(b.support, b.machine, c.command, c.version, b.cflags, b.ldflags, here,
		c.digest, searchSettings(), f.dir, f.ranks, f.headers, f.includes, b.options.Exclude))
	var fresh bool
	p.record, fresh = lookUp(p.executable)
	if !fresh {
		if b.options.Progress != nil {
			b.options.Progress(number, total, p.Label())
		}
		if err := p.build(ctx); err != nil {
			return err
		}
	}
	b.Programs = append(b.Programs, p)
	for _, warning := range p.record.Warnings {
		b.Warnings = append(b.Warnings, p.Label()+": "+warning)
	}
	return nil
}

// build puts the program in the cache. If its first round trip crashes, a build
// with plainer flags takes its place, if that one completes the round trip.
func (p *Program) build(ctx context.Context) error {
	work, err := os.MkdirTemp(p.builder.cache, "build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	best, trialErr, err := p.try(ctx, filepath.Join(work, "full"), fullTuning)
	if err != nil {
		return err
	}
	fault, ended := errors.AsType[*child.Fault](trialErr)
	if ended && fault.Crashed {
		plain, plainErr, err := p.try(ctx, filepath.Join(work, "plain"), plainTuning)
		if err == nil && plainErr == nil {
			best = plain
			best.record.Warnings = append(best.record.Warnings, fmt.Sprintf("it crashes when built with %s, so it was built with %s.",
				strings.Join(fullTuning, " "), strings.Join(plainTuning, " ")))
		}
	} else if ended {
		p.fault = trialErr // The race need not wait for the time limit again.
	}
	if err := ctx.Err(); err != nil {
		return err // The trial was cut short, so the build may yet crash.
	}
	p.record = best.record
	return store(best.executable, p.executable, p.record)
}

// try builds the program in a new folder, and runs it once. trialErr is the
// outcome of that run, and err says that there is no program.
func (p *Program) try(ctx context.Context, work string, tuning []string) (built *Program, trialErr, err error) {
	if err := os.Mkdir(work, 0o700); err != nil {
		return nil, nil, err
	}
	a := &attempt{ctx: ctx, Builder: p.builder, folder: p.folder, compiler: p.compiler, tuning: tuning, work: work}
	if err := a.build(); err != nil {
		return nil, nil, err
	}
	built = &Program{builder: p.builder, executable: a.executable()}
	defer built.Close()
	built.record = record{Inputs: a.digests(), Tuning: tuning, Warnings: a.warnings}
	built.record.Facts, err = built.describe(ctx)
	if err != nil {
		return nil, nil, err
	}
	_, trialErr = built.Digest(ctx)
	return built, trialErr, nil
}

// Package lineup turns what a user asked for into the contestants of a race.
package lineup

import (
	"context"
	"os/exec"
	"slices"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/child"
	"github.com/keyrace/keyrace/internal/race/linker"
	"github.com/keyrace/keyrace/internal/race/peer"
	"github.com/keyrace/keyrace/internal/race/submission"
)

// A Request says where contestants come from.
type Request struct {
	// ISAs names the levels at which keyrace's code runs. The default is the current one.
	ISAs []string
	// Timeout limits one call in a child process.
	Timeout time.Duration
	// Own is keyrace's code at the current level. The default is the catalog's.
	Own []bench.Implementation
	// Libraries holds the files of C libraries. Each kind that is not among them is
	// sought on the system's library path.
	Libraries []string
	// Submissions names folders of C code.
	Submissions submission.Options
	// Commands start programs that speak the protocol of docs/exec.md.
	Commands []string
	// Children makes the processes for other levels and for C libraries.
	Children Children
}

// Children makes the commands for child processes, each of which must serve its
// code with [child.Serve]. A method is called again whenever its child restarts.
type Children interface {
	// Own serves the same code as [Request.Own], at the level that its environment sets.
	Own() *exec.Cmd
	// LibraryFiles serves the C library in a file, or the hybrids that several make together.
	LibraryFiles(paths ...string) *exec.Cmd
	// SystemLibrary serves the system's C library of one kind, or nothing if there is none.
	SystemLibrary(kind string) *exec.Cmd
}

// A Lineup is a set of contestants. It must be closed.
type Lineup struct {
	Implementations []bench.Implementation
	// Warnings tells of code that could not take part.
	Warnings []string
	// Libraries tells of each C library that was loaded, or looked for and not loaded.
	Libraries []Library
	// Programs tells of each command, whether or not it started.
	Programs []*Program

	// schemes and impls hold every name that is known, with or without code at hand.
	schemes     []bench.Scheme
	impls       []string
	processes   []*child.Process
	submissions *submission.Builder
	linker      linker.Linker
}

// Gather returns every implementation at hand, scheme by scheme.
func Gather(ctx context.Context, request Request) (*Lineup, error) {
	l := newLineup()
	if err := l.addAll(ctx, request); err != nil {
		l.Close()
		return nil, err
	}
	l.sort()
	return l, nil
}

func (l *Lineup) addAll(ctx context.Context, request Request) error {
	if err := l.addOwn(ctx, request); err != nil {
		return err
	}
	l.add(peer.Implementations(catalog.Schemes()))
	if err := l.addLibraries(ctx, request); err != nil {
		return err
	}
	if err := l.addSubmissions(ctx, request); err != nil {
		return err
	}
	return l.addPrograms(ctx, request)
}

// InProcess returns the Go code alone: keyrace's at the current level, and its
// peers'. It starts no child, so it need not be closed.
func InProcess() *Lineup {
	l := newLineup()
	l.add(catalog.OwnImplementations())
	l.add(peer.Implementations(catalog.Schemes()))
	l.sort()
	return l
}

// newLineup returns one that knows the catalog's schemes, and has no code yet.
func newLineup() *Lineup {
	return &Lineup{schemes: catalog.Schemes()}
}

func (l *Lineup) sort() {
	slices.SortStableFunc(l.Implementations, func(a, b bench.Implementation) int {
		return l.position(a.Scheme.Name) - l.position(b.Scheme.Name)
	})
}

func (l *Lineup) position(scheme string) int {
	return slices.IndexFunc(l.schemes, func(s bench.Scheme) bool { return s.Name == scheme })
}

func (l *Lineup) add(impls []bench.Implementation) {
	for _, impl := range impls {
		if l.position(impl.Scheme.Name) < 0 {
			l.schemes = append(l.schemes, impl.Scheme)
		}
		if !slices.Contains(l.impls, impl.Name) {
			l.impls = append(l.impls, impl.Name)
		}
	}
	l.Implementations = append(l.Implementations, impls...)
}

// Close ends the child processes.
func (l *Lineup) Close() {
	for _, process := range l.processes {
		process.Close()
	}
	l.linker.Close()
	for _, program := range l.Programs {
		program.Close()
	}
	if l.submissions != nil {
		l.submissions.Close()
	}
}

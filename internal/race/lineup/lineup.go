// Package lineup turns what a user asked for into the contestants of a race.
package lineup

import (
	"context"
	"slices"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/child"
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
	// ServeOwn holds the arguments with which this program serves the same code as a child.
	ServeOwn []string
	// Libraries holds the files of C libraries. Each kind that is not among them is
	// sought on the system's library path.
	Libraries []string
	// ServeFile and ServeKind hold the arguments with which this program serves a C
	// library as a child, given one more: its file, or the kind to seek.
	ServeFile, ServeKind []string
	// Submissions names folders of C code.
	Submissions submission.Options
}

// A Lineup is a set of contestants. It must be closed.
type Lineup struct {
	Implementations []bench.Implementation
	// Warnings tells of code that could not take part.
	Warnings []string
	// Libraries tells of each C library that was loaded, or sought in vain.
	Libraries []Library

	// schemes and impls hold every name that is known, with or without code at hand.
	schemes     []bench.Scheme
	impls       []string
	processes   []*child.Process
	submissions *submission.Builder
}

// Gather returns every implementation at hand, scheme by scheme.
func Gather(ctx context.Context, request Request) (*Lineup, error) {
	l := newLineup()
	for _, add := range []func(context.Context, Request) error{l.addOwn, l.addPeers, l.addLibraries, l.addSubmissions} {
		if err := add(ctx, request); err != nil {
			l.Close()
			return nil, err
		}
	}
	l.sort()
	return l, nil
}

// InProcess returns the Go code alone: keyrace's at the current level, and its
// peers'. It starts no child, so it need not be closed.
func InProcess() *Lineup {
	l := newLineup()
	l.add(slices.Concat(catalog.OwnImplementations(), catalog.PeerImplementations()))
	l.sort()
	return l
}

// newLineup returns one that knows the catalog's schemes, and has no code yet.
func newLineup() *Lineup {
	l := new(Lineup)
	for _, entry := range catalog.Entries() {
		l.schemes = append(l.schemes, entry.Scheme)
	}
	return l
}

func (l *Lineup) sort() {
	slices.SortStableFunc(l.Implementations, func(a, b bench.Implementation) int {
		return l.position(a.Scheme.Name) - l.position(b.Scheme.Name)
	})
}

func (l *Lineup) addPeers(context.Context, Request) error {
	l.add(catalog.PeerImplementations())
	return nil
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
	if l.submissions != nil {
		l.submissions.Close()
	}
}

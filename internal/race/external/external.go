// Package external runs a user's program as a contestant. docs/exec.md describes what
// the program must do. Nothing that it says is trusted.
package external

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/race/child"
)

// maxReply has room for the longest message, encrypted and in hex.
const maxReply = 64 << 20

// A Program is what one command starts. It must be closed.
type Program struct {
	// Command is as the user gave it.
	Command string
	// Greeting is set by [Program.Start].
	Greeting

	words     []string
	processes child.Program
}

// New splits a command into words as a shell would, but expands nothing. timeout limits one call.
func New(command string, timeout time.Duration) (*Program, error) {
	words, err := shellquote.Split(command)
	if err != nil {
		return nil, err
	}
	if len(words) == 0 || words[0] == "" {
		return nil, errors.New("it names no program")
	}
	p := &Program{Command: command, words: words}
	p.processes.First = child.Process{
		Command: func() *exec.Cmd { return exec.Command(words[0], words[1:]...) },
		Timeout: timeout, MaxReply: maxReply,
	}
	return p, nil
}

// Start runs the program, and reads what it says of itself.
func (p *Program) Start(ctx context.Context) error {
	fields, err := p.processes.First.Greeting(ctx)
	if err != nil {
		return p.explainStart(err)
	}
	p.Greeting, err = parseGreeting(fields)
	p.processes.WarmUp = p.warmUp
	return err
}

func (p *Program) explainStart(err error) error {
	name := p.words[0]
	fault, ended := errors.AsType[*child.Fault](err)
	missing := errors.Is(err, exec.ErrNotFound) || errors.Is(err, exec.ErrDot) || errors.Is(err, fs.ErrNotExist)
	switch {
	case ended && fault.TimedOut:
		return fmt.Errorf("hello: %w; a program must end each reply with a line feed, and flush it", err)
	case ended || child.IsRefusal(err):
		return fmt.Errorf("hello: %w", err)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s is not executable; put its interpreter first, or chmod +x it", name)
	case !missing:
		return err
	case isFile(name) && !strings.ContainsAny(name, `/\`):
		return fmt.Errorf("%s is not on the PATH; for the one in this folder, write ./%[1]s", name)
	case isFile(name):
		return fmt.Errorf("the interpreter that %s names on its first line was not found", name)
	case strings.ContainsAny(name, "=~$"):
		return fmt.Errorf("the program %s was not found; no shell reads the command, so start it with env or sh -c", name)
	}
	return fmt.Errorf("the program %s was not found", name)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Files returns the words of the command that are files.
func (p *Program) Files() []string {
	return slices.DeleteFunc(slices.Clone(p.words), func(word string) bool { return !isFile(word) })
}

// Close ends the program's processes. A later call starts them afresh.
func (p *Program) Close() { p.processes.Close() }

// Describe returns what the program says of one of its schemes. If it says nothing,
// the scheme is a bare name.
func (p *Program) Describe(ctx context.Context, name string) (Offer, error) {
	fields, err := p.processes.First.CallForFields(ctx, 0, "describe", name)
	if err != nil && !errors.Is(err, child.ErrUnknown) && !child.IsRefusal(err) {
		return Offer{}, fmt.Errorf("describe: %w", err)
	}
	return parseOffer(name, fields)
}

// NewParty returns a party of an offered scheme, which works until ctx ends.
func (p *Program) NewParty(ctx context.Context, offer Offer) *child.Party {
	return p.processes.NewRemote(offer.name).NewParty(ctx)
}

// Implementation returns an offer as a contestant that works until ctx ends. Its
// scheme must have a kind by now.
func (p *Program) Implementation(ctx context.Context, offer Offer) bench.Implementation {
	scheme := offer.Scheme
	timed := ops.Usual(scheme.Kind)
	if scheme.Kind == bench.KindKEM {
		timed = slices.Concat(timed, []string{bench.OpExchange}, offer.optionalOps)
	}
	remote := p.processes.NewRemote(offer.name)
	impl := bench.Implementation{
		Scheme: scheme, Name: p.Impl, Version: p.Version, Timer: p.processes.NewTimer(remote, timed),
	}
	child.AddRole(&impl, scheme.Kind, func() *child.Party { return remote.NewParty(ctx) })
	return impl
}

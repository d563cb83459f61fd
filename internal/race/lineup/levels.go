package lineup

import (
	"context"
	"fmt"
	"os/exec"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/suggest"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/child"
)

// Available returns the levels that this process may use, rising.
func Available() []cpu.Level {
	supported := cpu.Supported()
	return supported[:slices.Index(supported, cpu.Current())+1]
}

// Levels returns the levels named, all of which must be available.
func Levels(names []string) ([]cpu.Level, error) {
	levels, err := suggest.AllOf("isa", names, cpu.Levels)
	for _, level := range levels {
		if !slices.Contains(cpu.Supported(), level) {
			return nil, fmt.Errorf("this CPU or build cannot run isa %s; it has %v", level, cpu.Supported())
		}
		if !slices.Contains(Available(), level) {
			return nil, fmt.Errorf("%s caps the level at %s; unset it to run isa %s", cpu.Override, cpu.Current(), level)
		}
	}
	return levels, err
}

// addOwn adds keyrace's code at each level: the current one in this process, and
// each other one in a child.
func (l *Lineup) addOwn(ctx context.Context, request Request) error {
	levels, err := Levels(request.ISAs)
	if err != nil {
		return err
	}
	if len(levels) == 0 {
		levels = []cpu.Level{cpu.Current()}
	}
	for _, level := range levels {
		impls, err := l.ownAt(ctx, level, request)
		if err != nil {
			return fmt.Errorf("starting level %s: %w", level, err)
		}
		// Code that names its own level is the same in every process.
		l.add(slices.DeleteFunc(slices.Clone(impls), l.has))
	}
	return nil
}

func (l *Lineup) has(impl bench.Implementation) bool {
	return slices.ContainsFunc(l.Implementations, func(other bench.Implementation) bool {
		return other.Scheme.Name == impl.Scheme.Name && other.Name == impl.Name &&
			other.Build == impl.Build && other.Variant == impl.Variant && other.ISA == impl.ISA
	})
}

// ownAt returns keyrace's code at one level.
func (l *Lineup) ownAt(ctx context.Context, level cpu.Level, request Request) ([]bench.Implementation, error) {
	if level != cpu.Current() {
		process := l.newChild(request, func() *exec.Cmd {
			cmd := request.Children.Own()
			cmd.Env = append(cmd.Environ(), cpu.Override+"="+string(level))
			return cmd
		})
		return process.Implementations(ctx)
	}
	if request.Own != nil {
		return request.Own, nil
	}
	return catalog.OwnImplementations(), nil
}

// newChild returns a child process that ends when the lineup is closed.
func (l *Lineup) newChild(request Request, command func() *exec.Cmd) *child.Process {
	process := &child.Process{Timeout: request.Timeout, Command: command}
	l.processes = append(l.processes, process)
	return process
}

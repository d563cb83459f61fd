package lineup

import (
	"context"
	"fmt"
	"os"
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
		} else if !slices.Contains(Available(), level) {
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
		impls := request.Own
		if level != cpu.Current() {
			if impls, err = l.ownInChild(ctx, level, request); err != nil {
				return fmt.Errorf("starting level %s: %w", level, err)
			}
		} else if impls == nil {
			impls = catalog.OwnImplementations()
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

func (l *Lineup) ownInChild(ctx context.Context, level cpu.Level, request Request) ([]bench.Implementation, error) {
	process, err := l.newChild(request, request.ServeOwn, cpu.Override+"="+string(level))
	if err != nil {
		return nil, err
	}
	return process.Implementations(ctx)
}

// newChild returns this program as a child, with more variables in its environment.
func (l *Lineup) newChild(request Request, arguments []string, variables ...string) (*child.Process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := &child.Process{Timeout: request.Timeout, Command: func() *exec.Cmd {
		cmd := exec.Command(self, arguments...)
		cmd.Env = append(os.Environ(), variables...)
		return cmd
	}}
	l.processes = append(l.processes, process)
	return process, nil
}

package lineup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/external"
	"github.com/keyrace/keyrace/internal/race/foreign"
	"github.com/keyrace/keyrace/internal/race/submission"
)

// A Program is one that the user named by its command.
type Program struct {
	*external.Program
	// Problem says why it takes no part. It names the command.
	Problem error
	// Build is that of its rows.
	Build string
	// Offers has the schemes that can be raced, with their full facts.
	Offers []external.Offer
}

// Label tells the program from others in messages.
func (p *Program) Label() string { return strings.TrimSpace(p.Impl + " " + p.Build) }

// WithPrograms returns the Go code, as [InProcess] does, and the request's programs.
func WithPrograms(ctx context.Context, request Request) (*Lineup, error) {
	l := InProcess()
	if err := l.addPrograms(ctx, request); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// addPrograms starts each command. One that fails costs a warning, and not the race.
func (l *Lineup) addPrograms(ctx context.Context, request Request) error {
	for i, command := range request.Commands {
		program, err := external.New(command, request.Timeout)
		if err != nil {
			return fmt.Errorf("--exec %q: %w", command, err)
		}
		if slices.Index(request.Commands, command) == i {
			l.Programs = append(l.Programs, &Program{Program: program})
		}
	}
	for _, program := range l.Programs {
		err := l.start(ctx, program)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			program.Close()
			program.Problem, program.Offers = fmt.Errorf("--exec %q: %w", program.Command, err), nil
			l.Warnings = append(l.Warnings, program.Problem.Error())
		}
	}
	for _, program := range l.Programs {
		program.Build = l.buildOfProgram(program)
		for _, offer := range program.Offers {
			l.add([]bench.Implementation{program.implementation(ctx, offer)})
		}
	}
	return nil
}

func (p *Program) implementation(ctx context.Context, offer external.Offer) bench.Implementation {
	impl := p.Implementation(ctx, offer)
	impl.Build = p.Build
	return impl
}

func (l *Lineup) start(ctx context.Context, program *Program) error {
	if err := program.Start(ctx); err != nil {
		return err
	}
	if l.isReserved(program.Impl) {
		return fmt.Errorf("it calls itself %s, which is the name of other code; give it an impl name of its own", program.Impl)
	}
	for _, name := range program.Schemes {
		offer, err := program.Describe(ctx, name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		scheme, known := l.factsOf(offer.Scheme)
		isScheme := func(other external.Offer) bool { return other.Scheme.Name == scheme.Name }
		if !known || ops.Steps(scheme.Kind) == nil {
			l.Warnings = append(l.Warnings, fmt.Sprintf(
				"%s's scheme %s is left out: keyrace knows no KEM, signature or encryption scheme of that name, and the program does not describe it.",
				program.Impl, name))
		} else if !slices.ContainsFunc(program.Offers, isScheme) {
			offer.Scheme = scheme
			program.Offers = append(program.Offers, offer)
		}
	}
	if len(program.Offers) == 0 {
		return errors.New("it has no scheme that can be raced")
	}
	return nil
}

// isReserved reports whether a name is, or is spelt like, that of code which keyrace
// vouches for or loads itself. choose trusts some names, and compare pairs rows by them.
func (l *Lineup) isReserved(impl string) bool {
	reserved := append([]string{submission.Impl}, l.impls...)
	for _, kind := range foreign.Kinds {
		reserved = append(reserved, kind.Name)
	}
	return slices.ContainsFunc(reserved, func(name string) bool { return catalog.Letters(name) == catalog.Letters(impl) })
}

// buildOfProgram returns what tells a program from the others of its name: nothing if
// it is alone, else its version, or failing that its command.
func (l *Lineup) buildOfProgram(program *Program) string {
	build := ""
	for _, other := range l.Programs {
		if other == program || other.Problem != nil || other.Impl != program.Impl {
			continue
		}
		build = program.Version
		if build == other.Version || build == "" {
			return program.Command
		}
	}
	return build
}

// programOf returns the program from which an implementation comes, or nil.
func (l *Lineup) programOf(impl bench.Implementation) *Program {
	for _, program := range l.Programs {
		if program.Problem == nil && program.Impl == impl.Name && program.Build == impl.Build {
			return program
		}
	}
	return nil
}

// programSchemes returns the names of the programs' schemes.
func (l *Lineup) programSchemes() (names []string) {
	for _, program := range l.Programs {
		names = append(names, program.SchemeNames()...)
	}
	return names
}

// SchemeNames returns those of its offers.
func (p *Program) SchemeNames() (names []string) {
	for _, offer := range p.Offers {
		names = append(names, offer.Scheme.Name)
	}
	return names
}

// Unstarted returns the problem of each program that takes no part.
func (l *Lineup) Unstarted() (problems []error) {
	for _, program := range l.Programs {
		if program.Problem != nil {
			problems = append(problems, program.Problem)
		}
	}
	return problems
}

// blameUnstarted adds to an error of selection that a program, which may have had what was asked for, did not start.
func (l *Lineup) blameUnstarted(err error) error {
	for _, problem := range l.Unstarted() {
		if err != nil {
			err = fmt.Errorf("%w; %w", problem, err)
		}
	}
	return err
}

// possibleImpls returns the known impls, and the named ones too if any could be that
// of a program which did not start.
func (l *Lineup) possibleImpls(named []string) []string {
	possible := slices.Clone(l.impls)
	if len(l.Unstarted()) > 0 {
		for _, name := range named {
			possible = append(possible, strings.ToLower(strings.TrimSpace(name)))
		}
	}
	return possible
}

// CheckPrograms checks the programs' implementations in the race against built-in code,
// whether or not that is in the race. A wrong one then fails alone. It also warns of a
// program that has none in the race.
func (l *Lineup) CheckPrograms(ctx context.Context) {
	racing := map[*Program]bool{}
	for i, impl := range l.Implementations {
		program := l.programOf(impl)
		if program == nil {
			continue
		}
		racing[program] = true
		if reference, ok := Reference(impl.Scheme); ok {
			if err := external.Referee(ctx, impl, reference); err != nil {
				l.Implementations[i] = external.Failing(impl, err)
			}
		}
	}
	for _, program := range l.Programs {
		if program.Problem == nil && !racing[program] {
			program.Close()
			l.Warnings = append(l.Warnings, fmt.Sprintf("%s has none of the schemes in this race; it has %s.",
				program.Label(), strings.Join(program.SchemeNames(), ", ")))
		}
	}
}

// Reference returns built-in code of a scheme, keyrace's own if there is any.
func Reference(scheme bench.Scheme) (bench.Implementation, bool) {
	for _, impl := range InProcess().Implementations {
		hasParties := impl.KEM != nil || impl.Signer != nil || impl.Encrypter != nil
		if impl.Scheme.Name == scheme.Name && impl.Dialect == "" && hasParties {
			return impl, true
		}
	}
	return bench.Implementation{}, false
}

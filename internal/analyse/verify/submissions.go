package verify

import (
	"context"
	"slices"

	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/submission"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

// Submissions returns a subject for each program. Each .rsp file is checked against
// the programs that programsFor picks for its first case.
func Submissions(ctx context.Context, programs []*submission.Program) []Subject {
	var current []*submission.Program // The programs for the file that is being checked.
	subjects := make([]Subject, len(programs))
	for i, program := range programs {
		subjects[i] = Subject{program.Label(), func(c *vectors.Case) {
			if c.Format != vectors.NIST {
				c.Skip("a submission can be checked only against .rsp files")
				return
			}
			// The first subject is the first to see a new file.
			if c.First && i == 0 {
				for _, done := range current {
					_ = done.Close() // It cannot fail.
				}
				current = programsFor(c, programs)
			}
			if slices.Contains(current, program) {
				program.Check(ctx, c)
			} else {
				c.Skip("its kind of scheme and sizes of key are those of no submission")
			}
		}}
	}
	return subjects
}

// programsFor returns the programs whose keys have the sizes in a case. If the
// file's heading names some of them, it returns only those.
func programsFor(c *vectors.Case, programs []*submission.Program) []*submission.Program {
	var fitting, named []*submission.Program
	for _, program := range programs {
		if !program.Fits(c) {
			continue
		}
		fitting = append(fitting, program)
		if catalog.Spelling(program.Scheme().Name) == catalog.Spelling(c.Scheme) {
			named = append(named, program)
		}
	}
	if named != nil {
		return named
	}
	return fitting
}

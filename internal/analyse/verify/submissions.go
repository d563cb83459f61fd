package verify

import (
	"context"
	"slices"

	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/submission"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

// Submissions returns a subject for each program. A .rsp file is for those whose
// keys have the sizes in its first case; and if its heading names any of those,
// for them alone.
func Submissions(ctx context.Context, programs []*submission.Program) []Subject {
	var takers []*submission.Program
	subjects := make([]Subject, len(programs))
	for i, program := range programs {
		subjects[i] = Subject{program.Label(), func(c *vectors.Case) {
			if c.Format != vectors.NIST {
				c.Skip("a submission can be checked only against .rsp files")
				return
			}
			if c.First && i == 0 {
				for _, done := range takers {
					_ = done.Close() // It cannot fail.
				}
				takers = takersOf(c, programs)
			}
			if slices.Contains(takers, program) {
				program.Check(ctx, c)
			} else {
				c.Skip("its kind of scheme and sizes of key are those of no submission")
			}
		}}
	}
	return subjects
}

func takersOf(c *vectors.Case, programs []*submission.Program) []*submission.Program {
	var fitting, named []*submission.Program
	for _, program := range programs {
		if !program.Fits(c) {
			continue
		}
		if fitting = append(fitting, program); catalog.Spelling(program.Scheme().Name) == catalog.Spelling(c.Scheme) {
			named = append(named, program)
		}
	}
	if named != nil {
		return named
	}
	return fitting
}

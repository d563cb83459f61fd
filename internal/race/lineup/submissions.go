package lineup

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/submission"
)

// addSubmissions builds the folders named, and adds those that build.
func (l *Lineup) addSubmissions(ctx context.Context, request Request) (err error) {
	l.submissions, err = submission.Build(ctx, request.Submissions, request.Timeout)
	if err != nil {
		return err
	}
	l.Warnings = append(l.Warnings, l.submissions.Warnings...)
	for _, program := range l.submissions.Programs {
		scheme, mismatch := program.Identify(ctx)
		_, standard := catalog.Match(scheme)
		impl := program.Implementation(ctx, standard)
		if mismatch != nil {
			impl = catalog.Failing(impl, mismatch)
		}
		impl.Scheme, _ = l.factsOf(scheme) // It cannot fail, as a submission gives its kind.
		// Folders of different names can turn out to be one scheme.
		if slices.ContainsFunc(l.Implementations, func(other bench.Implementation) bool { return sameLabel(impl, other) }) {
			impl.Variant = filepath.ToSlash(program.Dir)
		}
		l.add([]bench.Implementation{impl})
	}
	return nil
}

func sameLabel(a, b bench.Implementation) bool {
	return a.Scheme.Name == b.Scheme.Name && a.Name == b.Name && a.Build == b.Build && a.Variant == b.Variant
}

func isSubmission(impl bench.Implementation) bool { return impl.Name == submission.Impl }

// submitted returns the schemes of which some folder was built.
func (l *Lineup) submitted() (schemes []bench.Scheme) {
	for _, impl := range l.Implementations {
		if isSubmission(impl) {
			schemes = append(schemes, impl.Scheme)
		}
	}
	return schemes
}

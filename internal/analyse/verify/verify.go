// Package verify checks implementations against files of test vectors.
package verify

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

// A Subject is code to be checked.
type Subject struct {
	Name string
	// Check leaves its outcome in the case.
	Check func(*vectors.Case)
}

// AtLevel returns keyrace's own code, at a level that the machine supports.
func AtLevel(level cpu.Level) Subject {
	return Subject{string(level), func(c *vectors.Case) {
		check := catalog.CheckOf(c)
		if check == nil {
			c.Skip(fmt.Sprintf("keyrace has no check of %s vectors for %q", c.Format, c.Scheme))
			return
		}
		defer cpu.Use(cpu.Current())
		cpu.Use(level)
		check(c)
	}}
}

// A Report is the outcome for one file.
type Report struct {
	Path string
	// Passed counts the cases that every subject got right, and Failed the others.
	Passed, Failed int
	// Failures says what went wrong, for each case and subject.
	Failures []string
	// Skipped counts the cases that no subject could check, by reason.
	Skipped map[string]int
	// Err says why the file is no use: it is unreadable or malformed, or has no
	// case that can be checked.
	Err error
	// Foreign marks a file that was met in a folder, and holds nothing to check.
	// It neither passes nor fails.
	Foreign bool
}

// Paths checks each file, and each vector file below each folder, and calls
// report after each.
func Paths(ctx context.Context, paths []string, subjects []Subject, report func(Report)) error {
	for _, path := range paths {
		info, err := os.Stat(path)
		inFolder := err == nil && info.IsDir()
		files := []string{path}
		if inFolder {
			files, err = vectors.Find(path)
			if err == nil && len(files) == 0 {
				err = errEmptyFolder
			}
			if err != nil {
				report(Report{Path: path, Err: fmt.Errorf("%s: %w", path, err)})
			}
		}
		for _, file := range files {
			r := checkFile(ctx, file, subjects)
			if err := ctx.Err(); err != nil {
				return err
			}
			r.Foreign = inFolder && (errors.Is(r.Err, errNothingToCheck) || errors.Is(r.Err, vectors.ErrUnknownFormat))
			report(r)
		}
	}
	return nil
}

var (
	errEmptyFolder    = errors.New("the folder has no vector file")
	errNothingToCheck = errors.New("no case can be checked")
)

func checkFile(ctx context.Context, path string, subjects []Subject) Report {
	r := Report{Path: path, Skipped: map[string]int{}}
	cases, err := vectors.Read(path)
	if err != nil {
		r.Err = err
		return r
	}
	if len(cases) == 0 {
		r.Err = fmt.Errorf("%s: the file has no cases", path)
		return r
	}
	for _, c := range cases {
		r.Err = ctx.Err()
		if r.Err == nil {
			r.Err = r.checkCase(c, subjects)
		}
		if r.Err != nil {
			return r
		}
	}
	if r.Passed+r.Failed == 0 {
		r.Err = fmt.Errorf("%s: %w: %w", path, errNothingToCheck, cases[0].Err())
	}
	return r
}

// checkCase counts the case, or returns an error if it is malformed.
func (r *Report) checkCase(c *vectors.Case, subjects []Subject) error {
	checked := false
	earlierFailures := len(r.Failures)
	for _, subject := range subjects {
		c.Reset()
		subject.Check(c)
		if _, malformed := errors.AsType[*vectors.MalformedError](c.Err()); malformed {
			return fmt.Errorf("%s: %s: %w", r.Path, c.Name, c.Err())
		}
		if _, skipped := errors.AsType[*vectors.SkipError](c.Err()); skipped {
			continue
		}
		checked = true
		if c.Err() != nil {
			r.Failures = append(r.Failures, fmt.Sprintf("%s, on %s: %v", c.Name, subject.Name, c.Err()))
		}
	}
	switch {
	case !checked:
		r.Skipped[c.Err().Error()]++
	case len(r.Failures) > earlierFailures:
		r.Failed++
	default:
		r.Passed++
	}
	return nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/analyse/verify"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/race/lineup"
	"github.com/keyrace/keyrace/internal/race/submission"
)

func verifyCommand() *cobra.Command {
	var source sourceFlags
	cmd := &cobra.Command{
		Use:   "verify PATH...",
		Short: "Check implementations against test vectors",
		Long: "Check keyrace's code, on every level of kernels, against files of test vectors or folders\n" +
			"of them: keyrace's own JSON, NIST's ACVP JSON and its .rsp files, each plain or as .gz.\n" +
			"A file may have up to 256 MB, unpacked.\n\n" +
			"With --submission, check that code instead, against .rsp files. With no path, print the digest\n" +
			"of its first known answer, and check it where PQClean's META.yml has one.",
		Example: "  keyrace verify ml-kem-768.json\n  keyrace verify ACVP-Server/gen-val/json-files/ML-KEM-* --isa avx2\n" +
			"  keyrace verify hila5/KAT --submission hila5/Optimized_Implementation",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths)+len(source.Submissions.Folders) == 0 {
				return errors.New("name a file or folder of test vectors (see keyrace verify --help)")
			}
			if err := source.checkTimeout(); err != nil {
				return err
			}
			ctx := cmd.Context()
			subjects, err := ownSubjects(source.ISAs)
			if err != nil {
				return err
			}
			built, err := submission.Build(ctx, source.Submissions, source.Timeout)
			if err != nil {
				return err
			}
			defer built.Close()
			defer warn(built.Warnings)
			if len(paths) == 0 {
				return printDigests(ctx, built.Programs)
			}
			if len(built.Programs) > 0 {
				subjects = verify.Submissions(ctx, built.Programs)
			}
			var total tally
			if err := interruptibly(ctx, func() error { return verify.Paths(ctx, paths, subjects, total.add) }); err != nil {
				return err
			}
			return total.conclude(subjects)
		},
	}
	source.registerSubmissions(cmd)
	cmd.Flags().StringSliceVar(&source.ISAs, "isa", nil, "levels to check, such as generic,avx2 (default all that can run)")
	cmd.MarkFlagsMutuallyExclusive("isa", "submission")
	return cmd
}

// ownSubjects returns keyrace's code at the levels named, or at all that can run.
func ownSubjects(isas []string) (subjects []verify.Subject, err error) {
	levels, err := lineup.Levels(isas)
	if len(levels) == 0 {
		levels = lineup.Available()
	}
	for _, level := range levels {
		subjects = append(subjects, verify.AtLevel(level))
	}
	return subjects, err
}

func say(format string, values ...any) {
	_, _ = fmt.Fprintln(stdout, render.Plain(fmt.Sprintf(format, values...))) // stdout keeps the error.
}

// printDigests marks a digest "ok" only if there is a published one to equal.
func printDigests(ctx context.Context, programs []*submission.Program) error {
	failed := 0
	for _, program := range programs {
		digest, err := program.Digest(ctx)
		name, want := program.Label()+" ("+program.Scheme().Name+")", program.PublishedDigest()
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			failed++
			say("FAIL  %s: %v", name, err)
		case want == "":
			say("      %s: %s", name, digest)
		case want == digest:
			say("ok    %s: %s", name, digest)
		default:
			failed++
			say("FAIL  %s: %s, but META.yml has %s", name, digest, want)
		}
	}
	if failed > 0 {
		return failure{fmt.Errorf("%d of %d submissions failed", failed, len(programs))}
	}
	return nil
}

// A tally prints the report of each file, and adds them up.
type tally struct{ passed, failed, skipped, badFiles int }

func (t *tally) add(r verify.Report) {
	t.passed, t.failed = t.passed+r.Passed, t.failed+r.Failed
	switch {
	case r.Foreign:
		say("skip  %v", r.Err)
	case r.Err != nil:
		t.badFiles++
		complain(r.Err.Error())
	case r.Failed > 0:
		say("FAIL  %s: %d of %d cases", r.Path, r.Failed, r.Passed+r.Failed)
	default:
		say("ok    %s: %d cases", r.Path, r.Passed)
	}
	for _, text := range r.Failures {
		say("      %s", text)
	}
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		if t.skipped += r.Skipped[reason]; r.Err == nil {
			say("      %d skipped: %s", r.Skipped[reason], reason)
		}
	}
}

func (t *tally) conclude(subjects []verify.Subject) error {
	var names []string
	for _, subject := range subjects {
		names = append(names, subject.Name)
	}
	say("Cases on %s: %d passed, %d failed, %d skipped.", strings.Join(names, ", "), t.passed, t.failed, t.skipped)
	switch {
	case t.failed > 0:
		return failure{fmt.Errorf("%d of %d cases failed", t.failed, t.passed+t.failed)}
	case t.badFiles > 0:
		return fmt.Errorf("%d of the files could not be checked", t.badFiles)
	case t.passed == 0:
		return errors.New("no case could be checked")
	}
	return nil
}

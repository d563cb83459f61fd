package main

import (
	"context"
	"errors"
	"fmt"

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
			"of its first known answer, and check it where PQClean's META.yml has one.\n\n" +
			"With --exec, check that program instead. With no path, check each of its schemes against the code built in.",
		Example: "  keyrace verify ml-kem-768.json\n  keyrace verify ACVP-Server/gen-val/json-files/ML-KEM-* --isa avx2\n" +
			"  keyrace verify hila5/KAT --submission hila5/Optimized_Implementation",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(source.Commands) > 0 {
				return verifyPrograms(cmd.Context(), &source, paths)
			}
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
			return checkVectors(ctx, paths, subjects)
		},
	}
	source.registerSubmissions(cmd)
	source.registerCommands(cmd)
	cmd.Flags().StringSliceVar(&source.ISAs, "isa", nil, "levels to check, such as generic,avx2 (default all that can run)")
	cmd.MarkFlagsMutuallyExclusive("isa", "submission", "exec")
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

// printDigests prints each submission's digest, and fails if any is wrong.
func printDigests(ctx context.Context, programs []*submission.Program) error {
	failed := 0
	for _, program := range programs {
		digest := verify.DigestOf(ctx, program)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		printLines(render.VerifyDigest(digest))
		if digest.Failed() {
			failed++
		}
	}
	if failed > 0 {
		return failure{fmt.Errorf("%d of %d submissions failed", failed, len(programs))}
	}
	return nil
}

// checkVectors prints each file's report as it is made, and then the totals.
func checkVectors(ctx context.Context, paths []string, subjects []verify.Subject) error {
	var totals verify.Totals
	onReport := func(r verify.Report) {
		totals.Add(r)
		if r.IsBadFile() {
			printMessage(r.Err.Error())
		}
		printLines(render.VerifyReport(r)...)
	}
	err := interruptibly(ctx, func() error { return verify.Paths(ctx, paths, subjects, onReport) })
	if err != nil {
		return err
	}
	printLines(render.VerifyTotals(totals, subjects))
	switch {
	case totals.Failed > 0:
		return failure{fmt.Errorf("%d of %d cases failed", totals.Failed, totals.Passed+totals.Failed)}
	case totals.BadFiles > 0:
		return fmt.Errorf("%d of the files could not be checked", totals.BadFiles)
	case totals.Passed == 0:
		return errors.New("no case could be checked")
	}
	return nil
}

func printLines(lines ...string) {
	for _, line := range lines {
		_, _ = fmt.Fprintln(stdout, render.Plain(line)) // stdout keeps the error.
	}
}

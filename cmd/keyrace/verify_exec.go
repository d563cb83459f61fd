package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/keyrace/keyrace/internal/analyse/verify"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/race/lineup"
)

// verifyPrograms checks the programs of --exec against the vectors in paths or, with
// no path, against the code that is built in.
func verifyPrograms(ctx context.Context, source *sourceFlags, paths []string) error {
	if err := source.checkTimeout(); err != nil {
		return err
	}
	contestants, err := lineup.WithPrograms(ctx, source.Request)
	if err != nil {
		return err
	}
	defer contestants.Close()
	warn(contestants.Warnings)
	var subjects []verify.Subject
	for _, program := range contestants.Programs {
		if program.Problem == nil {
			subjects = append(subjects, verify.Program(ctx, program))
		}
	}
	if len(paths) == 0 {
		err = printAgreements(ctx, contestants.Programs)
	} else if len(subjects) > 0 {
		err = checkVectors(ctx, paths, subjects)
	}
	return cmp.Or(err, unstartedFailure(contestants))
}

// printAgreements prints the outcome for each scheme of each program, and fails if any is wrong.
func printAgreements(ctx context.Context, programs []*lineup.Program) error {
	checked, failed := 0, 0
	for _, program := range programs {
		for _, offer := range program.Offers {
			agreement := verify.AgreementOf(ctx, program, offer)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			printLines(render.VerifyAgreement(agreement))
			checked++
			if agreement.Err != nil {
				failed++
			}
		}
	}
	if failed > 0 {
		return failure{fmt.Errorf("%d of %d schemes failed", failed, checked)}
	}
	return nil
}

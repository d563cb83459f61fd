package ntrusimd

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/study/ntrusimd/singlestep"
)

// countedProgram is what the single-stepped child process runs.
var countedProgram = singlestep.Register("ntru-simd", runOnce)

// runOnce takes a step's variant and an op, and runs that op as the region to count.
func runOnce(args []string) error {
	if len(args) != 2 {
		return fmt.Errorf("want a step and an op, not %q", args)
	}
	s, ok := stepNamed(args[0])
	if !ok {
		return fmt.Errorf("no step is named %q", args[0])
	}
	params := s.params()
	key, err := params.GenerateKey(entropy.Seeded([]byte(schemeName)))
	if err != nil {
		return err
	}
	zeros := make([]byte, params.MaxMessageSize()) // both the message and the salt
	ciphertext, err := key.Public().Encrypt(bytes.NewReader(zeros), zeros)
	if err != nil {
		return err
	}
	op := func() { _, err = key.Decrypt(ciphertext) }
	if args[1] == bench.OpEncrypt {
		op = func() { _, err = key.Public().Encrypt(bytes.NewReader(zeros), zeros) }
	}
	op() // This grows the stack before the count begins.
	singlestep.Region(op)
	return err
}

// countLimit is far more than the few seconds that one count takes.
const countLimit = 2 * time.Minute

// countInstructions adds to the rows their numbers of instructions, or else a warning.
func countInstructions(ctx context.Context, r *bench.Results) {
	for _, s := range countedSteps {
		for _, op := range ops {
			row := s.row(r, op)
			if row == nil {
				continue
			}
			limited, cancel := context.WithTimeout(ctx, countLimit)
			counts, err := countedProgram.Count(limited, cpu.Level(row.ISA), s.variant, op)
			cancel()
			if err != nil {
				r.Warn(bench.WarnOther, "instructions were not counted: "+err.Error(), row.ID)
				return
			}
			row.Instructions = bench.Count(counts[0])
		}
	}
}

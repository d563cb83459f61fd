package study

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/measure/singlestep"
)

// simdProgram takes a step's variant and an op, and runs that op once as its region.
var simdProgram = singlestep.Register("ntru-simd", func(args []string) error {
	if len(args) != 2 {
		return fmt.Errorf("want a step and an op, not %q", args)
	}
	step, ok := simdStepNamed(args[0])
	if !ok {
		return fmt.Errorf("no step is named %q", args[0])
	}
	params := step.params()
	key, err := params.GenerateKey(entropy.Seeded([]byte(simdScheme)))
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
	op()
	singlestep.Region(op)
	return err
})

// countLimit is far more than the few seconds that one count takes.
const countLimit = 2 * time.Minute

// countSIMD adds to the rows their numbers of instructions, or else a warning.
func countSIMD(ctx context.Context, r *bench.Results) {
	for _, step := range simdCounted {
		for op, name := range simdOps {
			row := step.row(r, op)
			if row == nil {
				continue
			}
			limited, cancel := context.WithTimeout(ctx, countLimit)
			counts, err := simdProgram.Count(limited, cpu.Level(row.ISA), step.variant, name)
			cancel()
			if err != nil {
				r.Warn(bench.WarnOther, "instructions were not counted: "+err.Error(), row.ID)
				return
			}
			row.Instructions = bench.Count(counts[0])
		}
	}
}

package ntrusimd

import (
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/cell"
	"github.com/keyrace/keyrace/internal/study/claim"
	"github.com/keyrace/keyrace/internal/study/steps"
)

// speedUp returns the step's speed-up for ops[i].
func (s step) speedUp(r *bench.Results, i int) steps.SpeedUp {
	return steps.SpeedUp{
		Part: ops[i], Step: s.variant, Cost: study.Cost{s.row(r, ops[i])}, Baseline: study.Cost{baseline.row(r, ops[i])},
		Abstract: s.abstract[i], README: s.readme[i],
	}
}

func speedUps(r *bench.Results, of []step) (all []steps.SpeedUp) {
	for i := range ops {
		for _, s := range of {
			all = append(all, s.speedUp(r, i))
		}
	}
	return all
}

func judge(r *bench.Results) ([]bench.Table, []bench.Claim) {
	const note = "The widths are those of the polynomial arithmetic: 256 bits is AVX2. Every step hashes with keyrace's fastest SHA-256, " +
		"which shares the seed's blocks among the counters and uses the SHA instructions if there are any, so AES has less to gain " +
		"than it had over libntru's. The AES key is SHA-256 of the seed, not its first 32 bytes."
	claims := slices.Concat(
		speedUpClaims(r, "Abstract: AVX2 speeds up", withAVX2),
		speedUpClaims(r, "README: AES-NI in place of the hashes speeds up", withAES),
		speedUpClaims(r, "Abstract: AVX2 and AES-NI together speed up", withAVX2AES),
		[]bench.Claim{halvingClaim(r)},
	)
	return []bench.Table{steps.Table("op", note, speedUps(r, allSteps)), instructionsTable(r)}, claims
}

func draw(r *bench.Results) []bench.Figure {
	published := []step{withAVX2, withAVX512, withAES, withAVX2AES}
	return []bench.Figure{steps.Figure("vector-widths", "What wider vectors and AES gain over 128-bit vectors in NTRUEncrypt", speedUps(r, published))}
}

// speedUpClaims returns a claim for each of ops. opening is how their text begins.
func speedUpClaims(r *bench.Results, opening string, s step) []bench.Claim {
	nouns := map[string]string{bench.OpEncrypt: "encryption", bench.OpDecrypt: "decryption"}
	var claims []bench.Claim
	for i, op := range ops {
		speedUp := s.speedUp(r, i)
		text := fmt.Sprintf("%s %s over 128-bit vectors", opening, nouns[op])
		claims = append(claims, claim.SpeedUp(text, speedUp.Claimed(), speedUp.Baseline, speedUp.Cost))
	}
	return claims
}

// halvingClaim takes "about half" to mean about the authors' own ratio. The counts
// are exact, so the interval is a single point.
func halvingClaim(r *bench.Results) bench.Claim {
	decrypt := slices.Index(ops[:], bench.OpDecrypt)
	published := float64(baseline.instructions[decrypt]) / float64(withAVX512.instructions[decrypt])
	c := claim.RatioAbout("Abstract: AVX-512 about halves the instructions of decryption, by the counts in the README", published)

	narrow := baseline.row(r, bench.OpDecrypt)
	wide := withAVX512.row(r, bench.OpDecrypt)
	c.Rows = study.IDs(narrow, wide)
	if narrow == nil || wide == nil {
		c.Reason = "no row ran with AVX-512"
		return c
	}
	if narrow.Instructions == 0 || wide.Instructions == 0 {
		c.Reason = "the instructions could not be counted"
		return c
	}
	measured := float64(narrow.Instructions) / float64(wide.Instructions)
	return claim.Judge(c, bench.Estimate{Value: measured, Low: &measured, High: &measured}, "the count is exact")
}

func instructionsTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Instructions in one op",
		Header: []string{"step", "encrypt", "README's encrypt", "decrypt", "README's decrypt"},
		Note:   "Counted by single-stepping a child process, on one fixed key, salt and message. The authors counted on Intel's emulator.",
	}
	for _, s := range countedSteps {
		cells := cell.Texts(s.variant)
		for i, op := range ops {
			counted := cell.Missing()
			if row := s.row(r, op); row != nil {
				counted = cell.Number(row.Instructions, bench.UnitInstructions)
			}
			cells = append(cells, counted, cell.Number(s.instructions[i], bench.UnitInstructions))
		}
		table.Cells = append(table.Cells, cells)
	}
	return table
}

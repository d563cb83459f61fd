package ntrusimd

import (
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/cell"
	"github.com/keyrace/keyrace/internal/study/claim"
)

func judge(r *bench.Results) ([]bench.Table, []bench.Claim) {
	// The claims use the abstract's figures where it gives any. The README's differ a little.
	claims := slices.Concat(
		speedUpClaims(r, "AVX2 speeds up", withAVX2, [2]float64{1.23, 1.37}),
		speedUpClaims(r, "AES-NI in place of the hashes speeds up", withAES, withAES.speedUps),
		speedUpClaims(r, "AVX2 and AES-NI together speed up", withAVX2AES, [2]float64{1.82, 1.74}),
		[]bench.Claim{halvingClaim(r)},
	)
	return []bench.Table{timesTable(r), instructionsTable(r)}, claims
}

// speedUpClaims returns a claim for each of ops. opening is how their text begins.
func speedUpClaims(r *bench.Results, opening string, s step, published [2]float64) []bench.Claim {
	nouns := map[string]string{bench.OpEncrypt: "encryption", bench.OpDecrypt: "decryption"}
	var claims []bench.Claim
	for i, op := range ops {
		text := fmt.Sprintf("%s %s over 128-bit vectors", opening, nouns[op])
		claims = append(claims, claim.SpeedUp(text, published[i], study.Cost{baseline.row(r, op)}, study.Cost{s.row(r, op)}))
	}
	return claims
}

// halvingClaim takes "about half" to mean about the authors' own ratio. The counts
// are exact, so the interval is a single point.
func halvingClaim(r *bench.Results) bench.Claim {
	decrypt := slices.Index(ops[:], bench.OpDecrypt)
	published := float64(baseline.instructions[decrypt]) / float64(withAVX512.instructions[decrypt])
	c := claim.RatioAbout("AVX-512 about halves the instructions of decryption", published)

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

func timesTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Each step against the baseline",
		Header: []string{"step", "encrypt", "speed-up", "published", "decrypt", "speed-up", "published"},
		Note: "The widths are those of the polynomial arithmetic: 256 bits is AVX2. Every step hashes with keyrace's fastest SHA-256, " +
			"which shares the seed's blocks among the counters and uses the SHA instructions if there are any, so AES has less to gain " +
			"than it had over libntru's. The AES key is SHA-256 of the seed, not its first 32 bytes.",
	}
	for _, s := range steps {
		cells := cell.Texts(s.variant)
		for i, op := range ops {
			cells = append(cells, cell.SpeedUp(study.Cost{s.row(r, op)}, study.Cost{baseline.row(r, op)}, s.speedUps[i])...)
		}
		table.Cells = append(table.Cells, cells)
	}
	return table
}

func instructionsTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Instructions in one op",
		Header: []string{"step", "encrypt", "published", "decrypt", "published"},
		Note:   "Counted by single-stepping a child process, on one fixed key, salt and message.",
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

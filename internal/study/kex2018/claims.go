package kex2018

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/claim"
)

func claims(r *bench.Results) []bench.Claim {
	return slices.Concat(rankingClaims(r, "With keyrace's code", scheme.row), []bench.Claim{bytesClaim(r)}, claimsOnOtherCode(r))
}

// A source returns a scheme's row, or nil.
type source func(scheme, *bench.Results) *bench.Result

func rankingClaims(r *bench.Results, opening string, rowOf source) []bench.Claim {
	return []bench.Claim{
		claim.AllFaster(opening+", BCNS15, LN16 and NewHope are the three fastest post-quantum schemes",
			rowsOf(r, rowOf, otherPostQuantum), rowsOf(r, rowOf, fastestTwo, thirdFastest)),
		claim.AllFaster(opening+", LN16 and NewHope are faster than every other scheme, classical ones included",
			rowsOf(r, rowOf, thirdFastest, otherPostQuantum, classical), rowsOf(r, rowOf, fastestTwo)),
	}
}

// claimsOnOtherCode judges the ranking again with as little of keyrace's tuning in it as
// the libraries at hand allow. It returns nothing if there is none.
func claimsOnOtherCode(r *bench.Results) []bench.Claim {
	groups := []group{fastestTwo, thirdFastest, otherPostQuantum, classical}
	others := rowsOf(r, scheme.otherRow, groups...)
	if len(study.IDs(others...)) == 0 {
		return nil
	}
	opening := fmt.Sprintf("With other libraries' code for %d of the %d schemes", len(study.IDs(others...)), len(others))
	return rankingClaims(r, opening, func(s scheme, r *bench.Results) *bench.Result { return cmp.Or(s.otherRow(r), s.row(r)) })
}

// rowsOf returns a row for each scheme of the groups, with nil for one that is missing.
func rowsOf(r *bench.Results, rowOf source, groups ...group) []*bench.Result {
	var rows []*bench.Result
	for _, s := range schemes {
		if slices.Contains(groups, s.group) {
			rows = append(rows, rowOf(s, r))
		}
	}
	return rows
}

// bytesClaim compares counts, which are exact and get no tolerance.
func bytesClaim(r *bench.Results) bench.Claim {
	published := 3872.0
	c := bench.Claim{
		Text: "LN16 and NewHope send 3872 bytes in an exchange",
		Rows: study.IDs(rowsOf(r, scheme.row, fastestTwo)...), Unit: string(bench.UnitBytes),
		Published: &published, Min: &published, Max: &published, Tolerance: new(0.0),
		Verdict: bench.Holds,
	}
	var total float64
	for _, s := range schemes {
		if s.group != fastestTwo {
			continue
		}
		sizes := s.messageBytes(r)
		total = float64(sizes[0] + sizes[1])
		if total == 0 {
			c.Verdict = bench.NotMeasurable
			c.Reason = "the messages of " + s.name + " were not measured"
			return c
		}
		if total != published {
			c.Verdict = bench.DoesNotHold
			c.Reason = "measured for " + s.name
			break
		}
	}
	c.Measured, c.Low, c.High = &total, &total, &total
	return c
}

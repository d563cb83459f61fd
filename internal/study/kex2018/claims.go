package kex2018

import (
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/claim"
)

func claims(r *bench.Results) []bench.Claim {
	return []bench.Claim{
		claim.AllFaster("BCNS15, LN16 and NewHope are the three fastest post-quantum schemes",
			rowsOf(r, otherPostQuantum), rowsOf(r, fastestTwo, thirdFastest)),
		claim.AllFaster("LN16 and NewHope are faster than every other scheme, classical ones included",
			rowsOf(r, thirdFastest, otherPostQuantum, classical), rowsOf(r, fastestTwo)),
		bytesClaim(r),
	}
}

// rowsOf returns a row for each scheme of the groups, with nil for one that is missing.
func rowsOf(r *bench.Results, groups ...group) []*bench.Result {
	var rows []*bench.Result
	for _, s := range schemes {
		if slices.Contains(groups, s.group) {
			rows = append(rows, s.row(r))
		}
	}
	return rows
}

// bytesClaim compares counts, which are exact and get no tolerance.
func bytesClaim(r *bench.Results) bench.Claim {
	published := 3872.0
	c := bench.Claim{
		Text: "LN16 and NewHope send 3872 bytes in an exchange",
		Rows: study.IDs(rowsOf(r, fastestTwo)...), Unit: string(bench.UnitBytes),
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

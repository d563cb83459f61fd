package choose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
)

// An Alternative is the best option for a user who asks for less.
type Alternative struct {
	// Flags are what the command would need added.
	Flags  string `json:"flags"`
	Option Option `json:"option"`
	// SavedNS, SavedBytes and SavedJoules are for one exchange, against the first of the ranking.
	SavedNS     float64  `json:"saved_ns"`
	SavedBytes  int      `json:"saved_bytes"`
	SavedJoules *float64 `json:"saved_joules"`
}

// alternatives returns each other scheme that would win, at less cost, if the need
// were for a lower level or no hybrid. With an empty ranking, any winner counts.
func (a *Advice) alternatives(r *bench.Results) []Alternative {
	found := []Alternative{}
	for _, relaxed := range a.Need.relaxed() {
		ranking := rank(r, relaxed).Ranking
		if len(ranking) == 0 {
			continue
		}
		o := ranking[0]
		if slices.ContainsFunc(found, func(other Alternative) bool { return other.Option.Scheme == o.Scheme }) {
			continue
		}
		alternative := Alternative{Flags: a.Need.flagsFor(relaxed), Option: o}
		if len(a.Ranking) > 0 {
			best := a.Ranking[0]
			if !a.Need.saves(o, best) {
				continue
			}
			alternative.SavedNS = best.TotalNS - o.TotalNS
			alternative.SavedBytes = best.Bytes - o.Bytes
			if best.Joules != nil && o.Evidence == best.Evidence {
				alternative.SavedJoules = new(*best.Joules - *o.Joules)
			}
		}
		found = append(found, alternative)
	}
	return found
}

// saves reports whether o costs less than best. Measured and estimated joules are not compared.
func (n Need) saves(o, best Option) bool {
	if n.By == Energy && o.Evidence != best.Evidence {
		return false
	}
	return n.Cost(o) < n.Cost(best)
}

// relaxed returns the needs that ask for less than n, the closest to it first.
func (n Need) relaxed() []Need {
	var needs []Need
	if n.WantsHybrid() {
		bare := n
		bare.Bare = true
		needs = append(needs, bare)
	}
	// Nearly every key exchange claims level 1, 3 or 5.
	for _, level := range []int{3, 1} {
		if level >= n.Level {
			continue
		}
		lower := n
		lower.Level = level
		needs = append(needs, lower)
		if n.WantsHybrid() {
			lower.Bare = true
			needs = append(needs, lower)
		}
	}
	return needs
}

// flagsFor returns the flags that turn the need into a relaxed one.
func (n Need) flagsFor(relaxed Need) string {
	var flags []string
	if relaxed.Level != n.Level {
		flags = append(flags, fmt.Sprint("--level ", relaxed.Level))
	}
	if relaxed.Bare != n.Bare {
		flags = append(flags, "--bare")
	}
	return strings.Join(flags, " ")
}

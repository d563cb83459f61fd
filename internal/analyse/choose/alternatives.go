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
	// What it saves on one exchange, against the first of the ranking.
	SavedNS     float64  `json:"saved_ns"`
	SavedBytes  int      `json:"saved_bytes"`
	SavedJoules *float64 `json:"saved_joules"`
}

// alternatives returns each other scheme that would win, at less cost, if the need
// were for a lower level or no hybrid. With an empty ranking, any winner counts.
func (a *Advice) alternatives(r *bench.Results) []Alternative {
	found := []Alternative{}
	for _, lesser := range a.Need.lesser() {
		ranking := rank(r, lesser).Ranking
		if len(ranking) == 0 {
			continue
		}
		o := ranking[0]
		if slices.ContainsFunc(found, func(other Alternative) bool { return other.Option.Scheme == o.Scheme }) {
			continue
		}
		alternative := Alternative{Flags: a.Need.flagsFor(lesser), Option: o}
		if len(a.Ranking) > 0 {
			best := a.Ranking[0]
			if !a.Need.saves(o, best) {
				continue
			}
			alternative.SavedNS, alternative.SavedBytes = best.TotalNS-o.TotalNS, best.Bytes-o.Bytes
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
	return n.Cost(o) < n.Cost(best) && (n.By != Energy || o.Evidence == best.Evidence)
}

// lesser returns the needs that ask for less, the smallest concession first.
func (n Need) lesser() []Need {
	var needs []Need
	for level := n.Level; level >= min(n.Level, 1); level-- {
		// Nearly every key exchange claims level 1, 3 or 5.
		if level != n.Level && level%2 == 0 {
			continue
		}
		lower := n
		lower.Level = level
		if level != n.Level {
			needs = append(needs, lower)
		}
		if n.WantsHybrid() {
			lower.Bare = true
			needs = append(needs, lower)
		}
	}
	return needs
}

// flagsFor returns the flags that turn the need into a lesser one.
func (n Need) flagsFor(lesser Need) string {
	var flags []string
	if lesser.Level != n.Level {
		flags = append(flags, fmt.Sprint("--level ", lesser.Level))
	}
	if lesser.Bare != n.Bare {
		flags = append(flags, "--bare")
	}
	return strings.Join(flags, " ")
}

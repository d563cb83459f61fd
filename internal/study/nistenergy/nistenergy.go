// Package nistenergy repeats a thesis's ranking of NIST's round-1 submissions by
// energy, within each kind of scheme and security level.
package nistenergy

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/thesis"
)

// Study is nist-energy.
var Study = study.Study{
	Name:     "nist-energy",
	Title:    "Post-quantum schemes ranked by energy, within each kind and level",
	Source:   thesis.Source,
	Machine:  thesis.Machine,
	Total:    10 * time.Second,
	Windows:  thesis.Windows,
	Pick:     pick,
	Split:    split,
	Judge:    judge,
	Draw:     draw,
	Findings: findings,
}

const (
	// schemesPerRace bounds the processes that run at once, and what an interruption loses.
	schemesPerRace = 6

	implLiboqs     = "liboqs"
	implSubmission = "submission"
)

// kinds has the kinds of scheme that NIST called for, in the order of the tables.
var kinds = []bench.Kind{bench.KindKEM, bench.KindEncryption, bench.KindSignature}

func pick(impl bench.Implementation) []string {
	switch impl.Name {
	case implSubmission, implLiboqs:
		return ops.Steps(impl.Scheme.Kind)
	case catalog.Ours:
		if impl.Variant == "" && isPostQuantum(impl.Scheme) {
			return ops.Steps(impl.Scheme.Kind)
		}
	}
	return nil
}

// isPostQuantum reports whether a scheme was designed to resist a quantum computer,
// even if it has been broken since.
func isPostQuantum(s bench.Scheme) bool {
	switch s.Status {
	case bench.StatusStandard, bench.StatusCandidate, bench.StatusSuperseded:
		return true
	}
	return s.NISTLevel > 0 || s.QuantumBits > 0 || s.Family == "isogeny"
}

// compareGroups orders schemes by kind and level, those of no known level last.
// Schemes of one kind and level are a group.
func compareGroups(a, b bench.Scheme) int {
	level := func(s bench.Scheme) bench.Count { return cmp.Or(claimedLevel(s), math.MaxInt32) }
	return cmp.Or(
		cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind)),
		cmp.Compare(level(a), level(b)),
	)
}

// split puts up to schemesPerRace schemes of one group in each race.
func split(entrants []bench.Implementation) [][]bench.Implementation {
	entrants = slices.Clone(entrants)
	slices.SortStableFunc(entrants, func(a, b bench.Implementation) int {
		return cmp.Or(compareGroups(a.Scheme, b.Scheme), cmp.Compare(a.Scheme.Name, b.Scheme.Name))
	})
	sameGroup := func(a, b bench.Implementation) bool { return compareGroups(a.Scheme, b.Scheme) == 0 }
	sameScheme := func(a, b bench.Implementation) bool { return a.Scheme.Name == b.Scheme.Name }

	var races [][]bench.Implementation
	for _, group := range groupAdjacent(entrants, sameGroup) {
		for schemes := range slices.Chunk(groupAdjacent(group, sameScheme), schemesPerRace) {
			races = append(races, slices.Concat(schemes...))
		}
	}
	return races
}

// groupAdjacent cuts values wherever two neighbours are not the same.
func groupAdjacent[T any](values []T, same func(a, b T) bool) [][]T {
	var groups [][]T
	for i, value := range values {
		if i == 0 || !same(values[i-1], value) {
			groups = append(groups, nil)
		}
		last := len(groups) - 1
		groups[last] = append(groups[last], value)
	}
	return groups
}

// A contestant is one implementation of a scheme, with the rows of its three calls.
type contestant struct {
	scheme bench.Scheme
	// row is any one of its rows.
	row *bench.Result
	// calls has nil for a call that was not measured.
	calls study.Cost
}

// contestantsByGroup returns the contestants that have a time for some call.
func contestantsByGroup(r *bench.Results) [][]*contestant {
	type key struct{ scheme, label string }
	byKey := map[key]*contestant{}
	var all []*contestant
	for _, row := range r.Results {
		scheme := r.Scheme(row.Scheme)
		steps := ops.Steps(scheme.Kind)
		call := slices.Index(steps, row.Op)
		if row.NS == nil || call < 0 {
			continue
		}
		k := key{row.Scheme, row.Label()}
		if byKey[k] == nil {
			byKey[k] = &contestant{scheme: scheme, row: row, calls: make(study.Cost, len(steps))}
			all = append(all, byKey[k])
		}
		byKey[k].calls[call] = row
	}
	slices.SortStableFunc(all, func(a, b *contestant) int { return compareGroups(a.scheme, b.scheme) })
	return groupAdjacent(all, func(a, b *contestant) bool { return compareGroups(a.scheme, b.scheme) == 0 })
}

// rankedGroups returns each group with its cheapest contestant first.
func rankedGroups(r *bench.Results) [][]*contestant {
	groups := contestantsByGroup(r)
	for _, group := range groups {
		slices.SortStableFunc(group, criterionFor(group).compare)
	}
	return groups
}

func judge(r *bench.Results) ([]bench.Table, []bench.Claim) {
	groups := rankedGroups(r)
	var tables []bench.Table
	for _, group := range groups {
		tables = append(tables, rankingTable(group, criterionFor(group)))
	}
	if len(tables) > 0 {
		tables[len(tables)-1].Note = "Each ranking is by the three calls together, on messages of 32 bytes. Levels are the submitters' claims. " +
			"Schemes race a few at a time, so drift between races can swap close neighbours." + thesis.IdleNote(r)
	}
	return tables, []bench.Claim{compilerClaim(groups, byEnergy), compilerClaim(groups, byTime)}
}

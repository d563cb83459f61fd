package study

import (
	"cmp"
	"context"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// A Study is one publication's experiment.
type Study struct {
	Name, Title string
	// Source says where it was published, and Machine what it ran on.
	Source, Machine string
	// Total is about how long the race takes by default. Zero means 45 seconds.
	Total time.Duration
	// PerOp, if set, is each op's time by default, in place of a share of Total.
	PerOp time.Duration
	// Rounds, if set, is the number of rounds by default. More rounds narrow the intervals,
	// but a slice should last about 15 ms, so that each has its share of garbage collection.
	Rounds int
	// Paper, if set, is the publication's own way of timing.
	Paper *Protocol
	// Windows, if not zero, is how long each op runs for a meter by default.
	Windows time.Duration

	// Code, if set, returns keyrace's code that only this study needs, each piece
	// marked by [catalog.Own].
	Code func() []bench.Implementation
	// Pick is called with every available implementation, those from Code too. It returns
	// the ops to race, or none to leave the implementation out.
	Pick func(bench.Implementation) (ops []string)
	// Split, if set, splits entrants that are too many to race at once. Those of
	// one scheme stay together, and Total is the length of one race.
	Split func([]bench.Implementation) [][]bench.Implementation
	// Measure, if set, runs after the race, and adds figures other than times.
	Measure func(context.Context, *bench.Results)
	// Judge works from the results alone, so it can be run again on a saved file.
	// Any row may be missing or have failed.
	Judge func(*bench.Results) ([]bench.Table, []bench.Claim)
	// Draw returns the charts of the study's subject. Like Judge, it needs only the results.
	Draw func(*bench.Results) []bench.Figure
	// Findings, if set, returns sentences with which the output begins.
	Findings func(*bench.Results) []string
}

// Own returns all of keyrace's code that the study can pick from.
func (s Study) Own() []bench.Implementation {
	if s.Code == nil {
		return catalog.OwnImplementations()
	}
	return append(s.Code(), catalog.OwnImplementations()...)
}

// Entrants returns the implementations that the study races, each with its ops.
func (s Study) Entrants(impls []bench.Implementation) []bench.Implementation {
	var entrants []bench.Implementation
	for _, impl := range impls {
		impl.Race = s.Pick(impl)
		if len(impl.Race) > 0 {
			entrants = append(entrants, impl)
		}
	}
	return entrants
}

// Length returns about how long the race takes by default.
func (s Study) Length() time.Duration { return cmp.Or(s.Total, 45*time.Second) }

// Conclude judges the claims, and records the study in the results.
func (s Study) Conclude(r *bench.Results) {
	tables, claims := s.Judge(r)
	r.Study = &bench.Study{Name: s.Name, Title: s.Title, Source: s.Source, Machine: s.Machine, Tables: tables, Claims: claims}
	r.Study.Figures = s.Draw(r)
	if s.Findings != nil {
		r.Study.Findings = s.Findings(r)
	}
}

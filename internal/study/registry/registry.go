// Package registry lists the studies.
package registry

import (
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/suggest"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/bignum"
	"github.com/keyrace/keyrace/internal/study/curveenergy"
	"github.com/keyrace/keyrace/internal/study/kex2018"
	"github.com/keyrace/keyrace/internal/study/newhopesampling"
	"github.com/keyrace/keyrace/internal/study/nistenergy"
	"github.com/keyrace/keyrace/internal/study/ntrusimd"
)

// All returns every study, in the order of their names.
func All() []study.Study {
	return []study.Study{
		bignum.Study,
		curveenergy.Study,
		kex2018.Study,
		newhopesampling.Study,
		nistenergy.Study,
		ntrusimd.Study,
	}
}

// Names returns the name of every study.
func Names() []string {
	var names []string
	for _, s := range All() {
		names = append(names, s.Name)
	}
	return names
}

// Named returns the study with the given name, in any letter case.
func Named(name string) (study.Study, error) {
	name, err := suggest.OneOf("study", name, Names())
	if err != nil {
		return study.Study{}, err
	}
	return All()[slices.Index(Names(), name)], nil
}

// AddFigures draws the figures of a saved study whose file has none.
func AddFigures(r *bench.Results) {
	if r.Study == nil || r.Study.Figures != nil {
		return
	}
	if s, err := Named(r.Study.Name); err == nil {
		r.Study.Figures = s.Draw(r)
	}
}

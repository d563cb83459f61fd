package nistenergy

import (
	"regexp"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/lazy"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// A round-1 folder does not say which of NIST's levels it claims, so its name must.
// Each pattern matches the [catalog.Letters] of the names at one level. Where a set
// claims several, it has the lowest.
//
// Lattice schemes follow "Estimate all the {LWE, NTRU} schemes!" (Albrecht and
// others, 2018). BIG QUAKE, BIKE, LEDAkem, Picnic and SIKE follow liboqs's
// nist-branch of November 2018, and Classic McEliece its later releases. DAGS, HQC
// and RLCE state a level or its bits in their names or headers.
var roundOneLevels = map[bench.Count]func() *regexp.Regexp{
	1: levelPattern("1", `kyber512|newhope512.*|lightsaber|frodokem640.*|lotus128.*|lac128|titaniumc.a(std|med)|ntrukem(443|743)|`+
		`ntrukemhrss17|ntruhrss701|sikep503|hqcbasici+|rlcekem128.|falcon512|qtesla128`),
	2: levelPattern("2", `babybear(ephem)?|kindi(kem)?256342|falcon768`),
	3: levelPattern("3", `kyber768|saber|frodokem976.*|lotus192.*|lac192|titaniumc.ahi|sikep751|hqcadvancedi+|rlcekem192.|qtesla192`),
	4: levelPattern("4", `mamabear|[ao]kcnmlwe|kindi(kem)?512(222|241)|(ss)?ntrukem1024|falcon1024`),
	5: levelPattern("5", `kyber1024|newhope1024.*|firesaber|lotus256.*|lac256|titaniumc.asuper|hila5|mamabearephem|papabear(ephem)?|`+
		`[ao]kcnsec|kindi(kem)?(256522|512321)|.*4591761|hqcparanoiac[iv]+|rlcekem256.|(classic)?mceliece(6960119|8192128)|qtesla256`),
}

// levelPattern matches the given names, and those that state the level as a number.
func levelPattern(level, names string) func() *regexp.Regexp {
	return lazy.Regexp(`^(` + names + `|(bigquake|dags|[nu]round2.*l|bike\dl)` + level + `|(picnicl|ledakemc)` + level + `.*)$`)
}

// claimedLevel returns a scheme's level, or zero if it is unknown.
func claimedLevel(s bench.Scheme) bench.Count {
	if s.NISTLevel > 0 {
		return s.NISTLevel
	}
	for level, names := range roundOneLevels {
		if names().MatchString(catalog.Letters(s.Name)) {
			return level
		}
	}
	return 0
}

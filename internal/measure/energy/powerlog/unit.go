package powerlog

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// A quantity is what a column measures.
type quantity int

const (
	unknown quantity = iota
	power
	energy
	current
	voltage
	duration
	// unsupported is that of a unit that the log states and keyrace lacks, such as dBm.
	unsupported
)

// A unit is a multiple of the watt, joule, ampere, volt or second.
type unit struct {
	of    quantity
	scale float64
}

// units are matched in any letter case: no meter here reads megawatts.
var units = spell(map[string]unit{
	"w watt watts":                  {power, 1},
	"kw kilowatt kilowatts":         {power, 1e3},
	"mw milliwatt milliwatts":       {power, 1e-3},
	"uw µw μw microwatt microwatts": {power, 1e-6},
	"nw":                            {power, 1e-9},
	"j joule joules ws":             {energy, 1},
	"kj":                            {energy, 1e3},
	"mj millijoules mws":            {energy, 1e-3},
	"uj µj μj microjoules":          {energy, 1e-6},
	"nj":                            {energy, 1e-9},
	"wh watthours":                  {energy, 3600},
	"kwh":                           {energy, 3600e3},
	"mwh":                           {energy, 3600e-3},
	"uwh µwh μwh":                   {energy, 3600e-6},
	"a amp amps ampere amperes":     {current, 1},
	"ma milliamps":                  {current, 1e-3},
	"ua µa μa microamps":            {current, 1e-6},
	"na":                            {current, 1e-9},
	"v volt volts":                  {voltage, 1},
	"mv millivolts":                 {voltage, 1e-3},
	"uv µv μv":                      {voltage, 1e-6},
	"s sec secs second seconds":     {duration, 1},
	"ms msec millis milliseconds":   {duration, 1e-3},
	"us µs μs micros microseconds":  {duration, 1e-6},
	"ns nanoseconds":                {duration, 1e-9},
	"min minutes":                   {duration, 60},
	"h hours":                       {duration, 3600},
})

func spell(spellings map[string]unit) map[string]unit {
	all := map[string]unit{}
	for names, u := range spellings {
		for name := range strings.FieldsSeq(names) {
			all[name] = u
		}
	}
	return all
}

// unitOf returns the unit that text spells, which is of no quantity if it spells none.
func unitOf(text string) unit { return units[normalize(text)] }

// plainNames match the names, normalized, that say a quantity and nothing else.
var plainNames = map[quantity]func() *regexp.Regexp{
	power: lazy.Regexp(`^(active|real|actual|total|system|avg|average|mean)?` +
		`(p|pwr|power|wattage|leistung|powerdraw|powerconsumption|actualconsumption)$`),
	energy:  lazy.Regexp(`^(total|cumulative)?energy$`),
	current: lazy.Regexp(`^(i|current|ibus)$`),
	voltage: lazy.Regexp(`^(u|(bus)?voltage|vbus)$`),
	duration: lazy.Regexp(`^(system|sample|read|log|unix|local|utc|iso|rel|relative|run|measurement|record|wall|clock|date|and|elapsed|epoch|time|stamp|zeit)*` +
		`(time|uptime|timestamp|elapsed|epoch|unix|zeit)(minsec|utc|local|iso|iso8601|unix|ofday|[ymdt]*h+m+s*f*|m+s+[sf]+)?$`),
}

var inBrackets = lazy.Regexp(`^(.*)[(\[](.*?)[)\]](.*)$`)

// nameWords keeps the signs that change a unit, and those that stand for a lost µ.
func nameWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("%?\ufffd", r)
	})
}

// normalize returns a name in lower case, without its spaces and punctuation.
func normalize(name string) string { return strings.Join(nameWords(name), "") }

// splitUnit returns a name without its unit, normalized, and the unit if it has one.
func splitUnit(name string) (base string, u unit) {
	if parts := inBrackets().FindStringSubmatch(name); parts != nil {
		if u := unitOf(parts[2]); u.of != unknown {
			return normalize(parts[1] + parts[3]), u
		}
		if parts[3] == "" {
			return normalize(name), unit{} // The W of "(ops/W)" is no unit.
		}
	}
	words := nameWords(name)
	for i := range words {
		// Splitting at capitals may have parted a unit too, as in "Power m W".
		if u, ok := units[strings.Join(words[i:], "")]; ok {
			return strings.Join(slices.DeleteFunc(words[:i], func(word string) bool { return word == "in" }), ""), u
		}
	}
	// The unit may touch a plain name, as in "PowerW".
	base = strings.Join(words, "")
	for i := range base {
		if u, ok := units[base[i:]]; ok && i > 1 && plainNames[u.of]().MatchString(base[:i]) {
			return base[:i], u
		}
	}
	return base, unit{}
}

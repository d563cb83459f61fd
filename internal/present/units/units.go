// Package units words figures for people: three significant digits, in the unit
// that fits.
package units

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/keyrace/keyrace/bench"
)

// Missing stands for a figure that was not measured, or does not apply.
const Missing = "–"

// Number returns x with three significant digits, or all of its whole ones.
func Number(x float64) string {
	decimals := 0
	for limit := 99.95; math.Abs(x) < limit && decimals < 6 && x != 0; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// Scaled returns x in the first of the units that fits. x is given in the first,
// and each is a thousand times the one before.
func Scaled(x float64, names ...string) string {
	factor, name := fit(x, names)
	return strings.TrimSpace(Number(x/factor) + " " + name)
}

// fit returns the first of the units that fits x, and how many of the first it holds.
func fit(x float64, names []string) (factor float64, name string) {
	factor = 1
	for len(names) > 1 && math.Abs(x/factor) >= 999.5 {
		factor, names = 1000*factor, names[1:]
	}
	return factor, names[0]
}

var (
	timeUnits   = []string{"ns", "µs", "ms", "s"}
	energyUnits = []string{"nJ", "µJ", "mJ", "J", "kJ"}
	powerUnits  = []string{"mW", "W", "kW"}
)

// Time words nanoseconds.
func Time(ns float64) string { return Scaled(ns, timeUnits...) }

// Joules words energy.
func Joules(joules float64) string { return Scaled(1e9*joules, energyUnits...) }

// Watts words power.
func Watts(watts float64) string { return Scaled(1e3*watts, powerUnits...) }

// Bytes words a size, exactly if it is under 100 kB.
func Bytes(n float64) string {
	if n < 100_000 {
		return fmt.Sprintf("%.0f B", n)
	}
	return Scaled(n, "B", "kB", "MB", "GB")
}

// Count words a size or a security level that may be unknown.
func Count(c bench.Count) string {
	if c == 0 {
		return Missing
	}
	return strconv.Itoa(int(c))
}

// Optional words a figure that may not have been measured.
func Optional[T int | float64](x *T, word func(float64) string) string {
	if x == nil {
		return Missing
	}
	return word(float64(*x))
}

// Bar draws share, from 0 to 1, of so many columns. It is never quite empty.
func Bar(share float64, columns int) string {
	eighths := 1
	if share > 0 {
		eighths = max(int(math.Round(min(share, 1)*float64(8*columns))), 1)
	}
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

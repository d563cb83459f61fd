// Package quantity turns a number into words for a sentence: three significant
// digits, in the unit that fits.
package quantity

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Number returns x with three significant digits, or all the digits before its point.
func Number(x float64) string {
	const maxDecimals = 6
	decimals := 0
	limit := 99.95 // Anything less rounds to under 100, and needs a decimal.
	for x != 0 && math.Abs(x) < limit && decimals < maxDecimals {
		decimals++
		limit /= 10
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// Scaled returns x in the first of the units that fits. x is given in the first,
// and each is a thousand times the one before.
func Scaled(x float64, units ...string) string {
	factor, unit := Fit(x, units)
	return strings.TrimSpace(Number(x/factor) + " " + unit)
}

// Fit returns the unit that [Scaled] chooses for x, and what to divide x by.
func Fit(x float64, units []string) (factor float64, unit string) {
	factor = 1
	for len(units) > 1 && math.Abs(x/factor) >= 999.5 {
		factor *= 1000
		units = units[1:]
	}
	return factor, units[0]
}

// The units of each quantity, for [Scaled] and [Fit].
var (
	TimeUnits   = []string{"ns", "µs", "ms", "s"}
	EnergyUnits = []string{"nJ", "µJ", "mJ", "J", "kJ"}
	PowerUnits  = []string{"mW", "W", "kW"}
	SizeUnits   = []string{"B", "kB", "MB", "GB"}
)

// Time formats nanoseconds.
func Time(ns float64) string { return Scaled(ns, TimeUnits...) }

// Joules formats energy.
func Joules(joules float64) string { return Scaled(1e9*joules, EnergyUnits...) }

// Watts formats power.
func Watts(watts float64) string { return Scaled(1e3*watts, PowerUnits...) }

// Bytes formats a size, exactly if it is under 100 kB.
func Bytes(n float64) string {
	if n < 100_000 {
		return fmt.Sprintf("%.0f B", n)
	}
	return Scaled(n, SizeUnits...)
}

// ExactBytes formats a size in the largest unit that loses nothing.
func ExactBytes(n int) string {
	unit := 0
	for n != 0 && n%1000 == 0 && unit < len(SizeUnits)-1 {
		n /= 1000
		unit++
	}
	return fmt.Sprint(n, " ", SizeUnits[unit])
}

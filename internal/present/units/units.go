// Package units formats the figures of results for the cells of a table: with their
// intervals, as bars, or as a dash where they are missing.
package units

import (
	"math"
	"strconv"
	"strings"

	"github.com/keyrace/keyrace/bench"
)

// Missing stands for a figure that was not measured, or does not apply.
const Missing = "–"

// Count formats a size or a security level that may be unknown.
func Count(c bench.Count) string {
	if c == 0 {
		return Missing
	}
	return strconv.Itoa(int(c))
}

// Optional formats a figure that may not have been measured.
func Optional[T int | float64](x *T, format func(float64) string) string {
	if x == nil {
		return Missing
	}
	return format(float64(*x))
}

// partialBlocks[n] fills n eighths of a column.
var partialBlocks = []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}

// Bar draws share, from 0 to 1, of so many columns. It is at least an eighth of a column long.
func Bar(share float64, columns int) string {
	eighths := 1
	if share > 0 {
		length := min(share, 1) * float64(8*columns)
		eighths = max(int(math.Round(length)), 1)
	}
	return strings.Repeat("█", eighths/8) + partialBlocks[eighths%8]
}

// Package lazy puts work off until its result is first needed.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp is [regexp.MustCompile] for a package's variable. The command's patterns take
// over a megabyte when compiled. Go's collector would go through that in every cycle of a
// race, and the rows that allocate would pay for it.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

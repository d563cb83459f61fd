package linker

import (
	"regexp"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// FuzzSymbols checks that nothing but a C name gets from nm's table into the source that is compiled.
func FuzzSymbols(f *testing.F) {
	f.Add("lib.a[a.o]:\nf T 0 1\ng U\ndata R 0 8\nf.cold t 0\n")
	f.Add("a\");int T 0\n")
	line := regexp.MustCompile(`^(#define .*|extern char \w+(\(\)|\[\]) LABEL\(\w+, "\w+"\);|void \*const \w+ = \(void \*\)\w+;)\n$`)
	testenv.Fuzz(f, func(t *testing.T, table string) {
		for text := range strings.Lines(parseSymbols("lib.a", table).addresses(regexp.MustCompile(""))) {
			if !line.MatchString(text) {
				t.Errorf("the source has %q", text)
			}
		}
	})
}

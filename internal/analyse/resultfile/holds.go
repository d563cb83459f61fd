package resultfile

import (
	"io"
	"os"
	"regexp"

	"github.com/keyrace/keyrace/internal/base/textfile"
)

var (
	formatField = regexp.MustCompile(`"format"\s*:\s*"keyrace/`)
	// A list of schemes has the same format, but neither of these fields.
	raceField = regexp.MustCompile(`"(method|results)"\s*:`)
)

// Holds reports whether a regular file has the results of a race. One that [Read]
// refuses as damaged, too large or too new counts too, since it is worth keeping.
func Holds(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	// What could be read is enough to go by.
	text, _ := io.ReadAll(io.LimitReader(textfile.Decode(file), textfile.MaxBytes))
	return formatField.Match(text) && raceField.Match(text)
}

package doctor

import (
	"github.com/keyrace/keyrace/internal/race/lineup"
)

// Programs tells what each command of --exec has to race, or why it takes no part.
func Programs(l *lineup.Lineup) Section {
	s := Section{Title: "Programs"}
	for _, program := range l.Programs {
		if program.Problem != nil {
			s.add("failed", program.Problem.Error())
			continue
		}
		s.add(program.Impl, program.Version+" ("+program.Command+"): "+list(program.SchemeNames()))
	}
	return s
}

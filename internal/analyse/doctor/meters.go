package doctor

import "github.com/keyrace/keyrace/internal/measure/energy"

// Meters says which meters of energy can be read, and why the others cannot.
func Meters(request energy.Request) Section {
	s := Section{Title: "Meters"}
	found := false
	for _, kind := range energy.Kinds {
		if source, err := request.Try(kind); err != nil {
			s.add(kind, err.Error())
		} else {
			s.add(kind, "ready: "+source)
			found = true
		}
	}
	if !found {
		s.add("without one", energy.Advice())
	}
	return s
}

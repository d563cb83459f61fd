// Package doctor describes the machine as keyrace sees it.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/lineup"
	"github.com/keyrace/keyrace/internal/race/submission"
)

// A Section is a titled list of findings, each a name and what was found.
type Section struct {
	Title    string
	Findings [][]string
}

func (s *Section) add(name, finding string) { s.Findings = append(s.Findings, []string{name, finding}) }

// list joins items with spaces, or returns "none".
func list[S ~string](items []S) string {
	var names []string
	for _, item := range items {
		names = append(names, string(item))
	}
	return cmp.Or(strings.Join(names, " "), "none")
}

// Machine describes the processor and the build.
func Machine(m bench.Machine) Section {
	s := Section{Title: "Machine"}
	s.add("CPU", m.CPU)
	s.add("cores", fmt.Sprint(m.Cores))
	s.add("features", list(m.Features))
	s.add("system", m.OS+"/"+m.Arch)
	s.add("build", fmt.Sprintf("keyrace %s, %s", m.Keyrace, m.Go))
	return s
}

// Kernels says which kernels run, and which could.
func Kernels() Section {
	s := Section{Title: "Kernels"}
	s.add("level in use", string(cpu.Current()))
	s.add("extensions in use", list(cpu.Extensions()))
	s.add("levels available", list(cpu.Supported()))
	s.add(cpu.Override, cmp.Or(os.Getenv(cpu.Override), "not set"))
	return s
}

// Libraries lists whose code can race, and how to get what is missing.
func Libraries(ctx context.Context, available *lineup.Lineup) Section {
	s := Section{Title: "Libraries"}
	type library struct{ name, build, version string }
	var order []library
	schemes := map[library]map[string]bool{}
	for _, impl := range available.Implementations {
		l := library{impl.Name, impl.Build, impl.Version}
		if schemes[l] == nil {
			order = append(order, l)
			schemes[l] = map[string]bool{}
		}
		schemes[l][impl.Scheme.Name] = true
	}
	for _, l := range order {
		finding := fmt.Sprintf("%d schemes", len(schemes[l]))
		if len(schemes[l]) == 1 {
			finding = "1 scheme"
		}
		if l.version != "" {
			finding = "version " + l.version + ", " + finding
		}
		for _, loaded := range available.Libraries {
			if loaded.Name == l.name && loaded.Build == l.build && loaded.File != "" {
				finding += ", in " + loaded.File
			}
		}
		s.add(strings.TrimSpace(l.name+" "+l.build), finding)
	}
	for _, l := range available.Libraries {
		if l.Problem != nil {
			s.add(l.Name, l.Problem.Error())
		}
	}
	if version, err := submission.Compiler(ctx); err != nil {
		s.add("C compiler", err.Error())
	} else {
		s.add("C compiler", version+", for --submission")
	}
	return s
}

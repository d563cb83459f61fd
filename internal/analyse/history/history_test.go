package history_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/history"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

func run(name, scheme string, day int, ns float64) history.Run {
	r := fake.Results()
	r.Method.Started = time.Unix(int64(day)*86400, 0)
	fake.Exchange(r, scheme, "a", ns, ns, ns)
	return history.Run{Name: name, Results: r}
}

func TestOnlyRepeatedRacesOfOneMachineFormAHistory(t *testing.T) {
	elsewhere, handshake := run("elsewhere", "s", 1, 1e4), run("handshake", "s", 1, 1e4)
	elsewhere.Machine.CPU = "Other"
	handshake.Results.Results[0].Handshakes = new(bench.Handshakes)
	all := history.Of([]history.Run{
		run("third", "s", 3, 2e4), elsewhere, run("first", "s", 1, 1e4), handshake, run("unrelated", "t", 1, 1e4), run("second", "s", 2, 1e4),
	})
	var names [][]string
	for i, h := range all {
		names = append(names, nil)
		for _, r := range h.Runs {
			names[i] = append(names[i], r.Name)
		}
	}
	if got := fmt.Sprint(names); got != "[[first second third] [elsewhere] [handshake] [unrelated]]" {
		t.Fatal(got)
	}
	if a, b := all[0].Changes[0].Regressions(), all[0].Changes[1].Regressions(); a != 0 || b != 4 {
		t.Errorf("the steps have %d and %d regressions, want 0 and 4", a, b)
	}
}

package compare

import (
	"cmp"
	"fmt"

	"github.com/keyrace/keyrace/bench"
)

// WarnUnlike is the kind of a warning that the runs differ in more than the code that was raced.
const WarnUnlike bench.WarningKind = "unlike-runs"

func unlikeRuns(text string, rows ...string) bench.Warning {
	return bench.Warning{Kind: WarnUnlike, Rows: append([]string{}, rows...), Text: text}
}

// conditions are what two runs should share. One that a file does not record is empty.
var conditions = []struct {
	warning string
	of      func(*bench.Results) string
}{
	{"The machines differ, so a change may not be the code's", func(r *bench.Results) string {
		m := r.Machine
		return fmt.Sprintf("%s (%d cores, %s/%s, %v)", m.CPU, m.Cores, m.OS, m.Arch, m.Features)
	}},
	{"The handshakes went over different networks, so a change may not be the code's", describeNetwork},
	{"The compilers differ, and the yardstick may have changed with them", func(r *bench.Results) string {
		return r.Machine.Go
	}},
	{"The runs were timed by different clocks, so a change may not be the code's", func(r *bench.Results) string {
		return string(cmp.Or(r.Method.Clock, bench.WallClock)) + " clock"
	}},
	{"Go's FIPS mode differs, and it slows Go's key generation", func(r *bench.Results) string {
		if r.Machine.FIPS {
			return "on"
		}
		return "off"
	}},
	{"GOMAXPROCS differs, which bears on threads and on garbage collection", func(r *bench.Results) string {
		if r.Machine.GOMAXPROCS == 0 {
			return ""
		}
		return fmt.Sprint(int(r.Machine.GOMAXPROCS))
	}},
}

func differences(before, after *bench.Results) (warnings []bench.Warning) {
	for _, condition := range conditions {
		oldValue, newValue := condition.of(before), condition.of(after)
		if oldValue != newValue && oldValue != "" && newValue != "" {
			warnings = append(warnings, unlikeRuns(fmt.Sprintf("%s: %s, then %s.", condition.warning, oldValue, newValue)))
		}
	}
	return warnings
}

// isaChanges warns once of all the rows that were paired across ISAs.
func isaChanges(pairs []pair) []bench.Warning {
	var ids []string
	var example pair
	for _, p := range pairs {
		if p.before.ID != p.after.ID {
			ids = append(ids, p.after.ID)
			example = p
		}
	}
	if ids == nil {
		return nil
	}
	return []bench.Warning{unlikeRuns(fmt.Sprintf("%d rows ran on kernels of another ISA, and are compared all the same, such as %s with %s.",
		len(ids), example.before.ID, example.after.ID), ids...)}
}

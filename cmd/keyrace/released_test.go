package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/keyrace/keyrace/internal/analyse/resultfile"
	"github.com/keyrace/keyrace/internal/testenv"
)

const releasedFolder = "testdata/released"

// TestReleasedResultsAreReadWhole reads each file as the commands do, and writes it again.
func TestReleasedResultsAreReadWhole(t *testing.T) {
	for _, name := range []string{"race.json", "study.json", "handshake.json", "energy.json"} {
		path := filepath.Join(releasedFolder, name)
		rewritten := testenv.Must(json.Marshal(testenv.Must(resultfile.Read(path))))
		var before, after any
		if err := json.Unmarshal(testenv.Must(os.ReadFile(path)), &before); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(rewritten, &after); err != nil {
			t.Fatal(err)
		}
		expectKept(t, name, before, after)
	}
}

// expectKept fails unless each value in before is at the same place in after, which may have more fields.
func expectKept(t *testing.T, place string, before, after any) {
	t.Helper()
	switch before := before.(type) {
	case map[string]any:
		fields, _ := after.(map[string]any)
		for name, value := range before {
			expectKept(t, place+"."+name, value, fields[name])
		}
	case []any:
		items, _ := after.([]any)
		if len(items) != len(before) {
			t.Errorf("%s has %d items, not %d", place, len(items), len(before))
			return
		}
		for i, value := range before {
			expectKept(t, fmt.Sprintf("%s[%d]", place, i), value, items[i])
		}
	default:
		if before != after {
			t.Errorf("%s is %v, not %v", place, after, before)
		}
	}
}

func TestCommandsOpenReleasedResults(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 releasedFolder,
		RequireExplicitExec: true,
		Setup:               func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS(releasedFolder)) },
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

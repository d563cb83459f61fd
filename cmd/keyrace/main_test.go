package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/foreign"
	"github.com/keyrace/keyrace/internal/race/submission"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"keyrace": main}) }

// TestScripts runs the transcripts in testdata. They see the variables whose
// names begin with KEYRACE_, and can ask [env:NAME], [isa:LEVEL], [file:PATH],
// [foreign] (this build loads C libraries) and [library:KIND] (the system has one).
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			for _, variable := range os.Environ() {
				if strings.HasPrefix(variable, "KEYRACE_") && !strings.HasPrefix(variable, cpu.Override+"=") {
					env.Vars = append(env.Vars, variable)
				}
			}
			env.Setenv(submission.CacheVariable, filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Condition: condition,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status":   status,
			"maxwidth": maxWidth,
			"replace":  replace,
		},
	})
}

func condition(text string) (bool, error) {
	switch kind, name, _ := strings.Cut(text, ":"); kind {
	case "env":
		return os.Getenv(name) != "", nil
	case "file":
		_, err := os.Stat(name)
		return err == nil, nil
	case "foreign":
		return foreign.Unavailable() == nil, nil
	case "library":
		impls, err := foreign.Find(name)
		return len(impls) > 0, err
	case "isa":
		return slices.Contains(cpu.Supported(), cpu.Level(name)), nil
	}
	return false, errors.New("unknown condition")
}

// status N PROGRAM ARG... runs a program that must exit with status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// maxwidth N checks that no line of standard output is over N columns wide.
func maxWidth(ts *testscript.TestScript, _ bool, args []string) {
	limit, err := strconv.Atoi(args[0])
	ts.Check(err)
	for line := range strings.SplitSeq(ts.ReadFile("stdout"), "\n") {
		if utf8.RuneCountInString(line) > limit {
			ts.Fatalf("a line is over %d columns: %s", limit, line)
		}
	}
}

// replace FROM TO OLD NEW copies a file, with the first OLD changed to NEW.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[2]) {
		ts.Fatalf("%s does not contain %q", args[0], args[2])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(strings.Replace(text, args[2], args[3], 1)), 0o600))
}

//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/internal/analyse/resultfile"
)

func TestCtrlCKeepsWhatWasMeasured(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.json")
	// On a slow machine the signal may come before the first slice: wait longer then.
	for wait := 300 * time.Millisecond; wait < time.Minute; wait *= 3 {
		cmd := exec.Command("keyrace", "run", "x25519", "--impl", "go", "--time", "100s", "--rounds", "10000", "--out", path)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(wait)
		if err := cmd.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		_ = cmd.Wait() // Its status is checked below.
		results, err := resultfile.Read(path)
		if err != nil {
			continue
		}
		if cmd.ProcessState.ExitCode() != exitInterrupted || results.Results[0].NS == nil || !strings.Contains(results.Warnings[0], "interrupted") {
			t.Errorf("%v, with the warnings %q", cmd.ProcessState, results.Warnings)
		}
		return
	}
	t.Error("nothing was ever saved")
}

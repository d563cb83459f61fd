//go:build unix

package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/output"
	"github.com/keyrace/keyrace/internal/race/lineup"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/testenv"
)

func TestARaceInterruptedAtOnceReplacesNothing(t *testing.T) {
	for _, name := range []string{"race.json", "race.csv", "paper.json", "paper.csv"} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte("earlier"), 0o600); err != nil {
			t.Fatal(err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		interrupt()
		flags := raceFlags{timingFlags: timingFlags{output: outputFlags{path: path}}}
		field := lineup.InProcess()
		if err := field.Narrow([]string{"x25519"}, nil); err != nil {
			t.Fatal(err)
		}
		var err error
		if strings.HasPrefix(name, "race") {
			err = flags.race(ctx, field, bench.Run, func(*bench.Results) {})
		} else {
			err = flags.follow(ctx, &study.Protocol{Loop: time.Hour, Loops: 1, Repeats: 1}, field, func(*bench.Results) {})
		}
		if got, _ := os.ReadFile(path); string(got) != "earlier" || !errors.Is(err, context.Canceled) {
			t.Errorf("%s became %q: %v", name, got, err)
		}
	}
}

func TestALoopFileWaitsForItsFirstRow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "loops.csv")
	file := &loopFile{file: output.File{Path: path}}
	defer file.close()
	for _, step := range [][2]string{{"name\n", ""}, {"a\n", "name\na\n"}, {"b\n", "name\na\nb\n"}} {
		testenv.Must(file.Write([]byte(step[0])))
		if got, err := os.ReadFile(path); string(got) != step[1] || (err != nil) != (step[1] == "") {
			t.Errorf("after %q the file holds %q: %v", step[0], got, err)
		}
	}
}

func TestTheFirstCtrlCEndsABlockedRead(t *testing.T) {
	for _, line := range []string{
		"energy pipe", "report pipe", "compare pipe pipe", "choose pipe", "verify pipe",
		"serve --cert pipe --key pipe", "handshake 127.0.0.1:0 --ca pipe",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			cmd := exec.CommandContext(ctx, "keyrace", strings.Fields(line)...)
			cmd.Dir = t.TempDir()
			pipe := filepath.Join(cmd.Dir, "pipe")
			if err := errors.Join(unix.Mkfifo(pipe, 0o600), cmd.Start()); err != nil {
				t.Fatal(err)
			}
			// Opening fails until keyrace has the other end.
			writer, err := os.OpenFile(pipe, os.O_WRONLY|unix.O_NONBLOCK, 0)
			for err != nil && ctx.Err() == nil {
				time.Sleep(10 * time.Millisecond)
				writer, err = os.OpenFile(pipe, os.O_WRONLY|unix.O_NONBLOCK, 0)
			}
			defer writer.Close()
			if err := errors.Join(err, cmd.Process.Signal(os.Interrupt)); err != nil {
				t.Error(err)
			}
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted {
				t.Errorf("it ended with %v", err)
			}
		})
	}
}

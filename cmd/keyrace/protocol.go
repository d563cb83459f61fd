package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/suggest"
	"github.com/keyrace/keyrace/internal/present/output"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/race/lineup"
	"github.com/keyrace/keyrace/internal/study"
)

const paperProtocol = "paper"

var protocols = []string{"race", paperProtocol}

// maxLoop keeps the length of a whole protocol within a time.Duration.
const maxLoop = time.Hour

// chooseProtocol returns the paper's protocol as the flags adjust it, or nil for a race.
func chooseProtocol(cmd *cobra.Command, name string, s study.Study, flags *raceFlags) (*study.Protocol, error) {
	name, err := suggest.OneOf("protocol", name, protocols)
	if err != nil {
		return nil, err
	}
	if name != paperProtocol {
		return nil, nil
	}
	if s.Paper == nil {
		return nil, fmt.Errorf("study %s has no protocol of its own; leave out --protocol", s.Name)
	}
	for _, flag := range []string{"op", "threads", "energy", "watts"} {
		if cmd.Flags().Changed(flag) {
			return nil, fmt.Errorf("--%s does not go with --protocol paper", flag)
		}
	}
	protocol := *s.Paper
	protocol.Loop = cmp.Or(flags.options.Time, protocol.Loop)
	if protocol.Loop > maxLoop {
		return nil, errors.New("with --protocol paper, --time is one loop's, and at most 1h")
	}
	if cmd.Flags().Changed("rounds") {
		protocol.Loops = flags.options.Rounds
	}
	return &protocol, nil
}

// follow times a lineup by a paper's protocol. The CSV that it writes as it goes
// is the output, unless the flags ask for another format; then it is the progress.
func (f *raceFlags) follow(ctx context.Context, p *study.Protocol, contestants *lineup.Lineup, conclude func(*bench.Results)) error {
	if err := f.output.protect(contestants.Inputs()...); err != nil {
		return err
	}
	var log io.Writer = os.Stderr
	out := &f.output
	isCSV := out.format.Name == "csv"
	noChoice := out.path == "" && out.formatName == ""
	csvToStdout := noChoice || (isCSV && (out.path == "" || out.file().IsStdout()))
	switch {
	case csvToStdout:
		log = stdout
	case isCSV:
		file := &loopFile{file: out.file()}
		defer file.close()
		log = file
		// The file takes the loops, so the summary goes to standard output as a table.
		out.path = ""
		out.format = render.Table
	}

	entrants := len(contestants.Implementations)
	printMessage(fmt.Sprintf("this will take at least %v: %d contestants × %d loops × %v (--time and --rounds shorten it)",
		time.Duration(entrants*p.Loops)*p.Loop, entrants, p.Loops, p.Loop))

	results, interruption := p.Run(ctx, contestants.Implementations, log)
	if results == nil {
		return interruption
	}
	contestants.WarnOfLeftOut(results)
	if csvToStdout {
		warn(results.Warnings)
		return outcome(results, interruption)
	}
	conclude(results)
	return f.deliver(results, interruption)
}

// A loopFile takes a protocol's CSV. It holds the header back until a row follows,
// so that no file is replaced before something has been measured.
type loopFile struct {
	file    output.File
	pending bytes.Buffer
	opened  io.WriteCloser
}

func (l *loopFile) Write(p []byte) (n int, err error) {
	l.pending.Write(p)
	if l.opened == nil {
		hasRow := bytes.Count(l.pending.Bytes(), []byte("\n")) >= 2
		if !hasRow {
			return len(p), nil
		}
		l.opened, err = l.file.Create()
		if err != nil {
			return 0, err
		}
	}
	_, err = l.pending.WriteTo(l.opened)
	return len(p), err
}

func (l *loopFile) close() {
	if l.opened == nil {
		printMessage("no loop was saved, so " + l.file.Path + " was not written")
		return
	}
	_ = l.opened.Close() // Each write has been checked.
}

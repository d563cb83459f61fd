package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/output"
	"github.com/keyrace/keyrace/internal/present/render"
)

// outputFlags say where results go, and in what form.
type outputFlags struct {
	formatName, path string
	format           render.Format
	// notResults marks output that is no results file even as JSON, such as a list.
	notResults bool
	// overview puts [render.Overview] in the place of the full table.
	overview bool
	// inputs are the files that the command reads.
	inputs []string
}

func (f *outputFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.formatName, "format", "", strings.Join(render.Names(), ", ")+" (default table)")
	cmd.Flags().StringVar(&f.path, "out", "", "save to `FILE`, in --format or as its name suggests, and print the table")
	complete(cmd, "format", render.Names())
}

func (f *outputFlags) file() output.File {
	return output.File{Path: f.path, Results: f.format.Name == render.JSON.Name && !f.notResults, Inputs: f.inputs}
}

// check settles the format, and refuses a file that cannot or must not be written.
func (f *outputFlags) check() (err error) {
	switch {
	case f.formatName != "":
		f.format, err = render.Named(f.formatName)
	case f.path != "":
		f.format = render.ForFile(f.path)
	default:
		f.format = render.Table
	}
	if err != nil || f.path == "" {
		return err
	}
	return f.file().Check()
}

// protect refuses a file that is one of these inputs.
func (f *outputFlags) protect(inputs ...string) error {
	f.inputs = append(f.inputs, inputs...)
	return f.check()
}

// write delivers the results, and then their warnings.
func (f *outputFlags) write(results *bench.Results) error {
	return f.print(results.Warnings, func(format render.Format, w io.Writer) error {
		if f.overview && format.Name == render.Table.Name {
			return render.Overview(w, results)
		}
		return format.Write(w, results)
	})
}

// writeRace is write for what has just been timed. A race that measured nothing
// replaces nothing, and one that did is kept even if it cannot be delivered.
func (f *outputFlags) writeRace(results *bench.Results) error {
	measured := slices.ContainsFunc(results.Results, func(row *bench.Result) bool { return row.NS != nil })
	if !measured && f.path != "" && (len(results.Results) == 0 || f.file().HasContent()) {
		defer printMessage("nothing was measured, so " + f.path + " was not written")
		f.path, f.format = "", render.Table
	}
	err := f.write(results)
	if err != nil && measured {
		saveCopy(results)
	}
	return err
}

// saveCopy saves results in the system's folder for temporary files.
func saveCopy(results *bench.Results) {
	file, err := os.CreateTemp("", "keyrace-*.json")
	if err == nil {
		err = errors.Join(render.JSON.Write(file, results), file.Close())
	}
	if err != nil {
		printMessage(fmt.Sprintf("no copy of the results could be saved: %v", err))
		return
	}
	printMessage("a copy of the results is in " + file.Name())
}

// print delivers whatever write writes, and then the warnings.
func (f *outputFlags) print(warnings []string, write func(render.Format, io.Writer) error) error {
	defer warn(warnings)
	if f.path == "" || f.file().IsStdout() {
		return write(f.format, stdout)
	}
	var data bytes.Buffer
	err := write(f.format, &data)
	if err == nil {
		err = f.file().Write(data.Bytes())
	}
	return errors.Join(err, write(render.Table, stdout))
}

// stdout is standard output. A command fails if any write to it did.
var stdout = &checkedFile{File: os.Stdout}

// A checkedFile remembers a failed write. It is a file, so that a terminal shows as one.
type checkedFile struct {
	*os.File
	err error
}

func (f *checkedFile) Write(p []byte) (int, error) {
	n, err := f.File.Write(p)
	if err != nil {
		f.err = err
	}
	return n, err
}

func (f *checkedFile) WriteString(s string) (int, error) { return f.Write([]byte(s)) }

package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/base/suggest"
	"github.com/keyrace/keyrace/internal/present/render"
)

// A summaryFormat is the --format of a command that works from results.
type summaryFormat string

func (f *summaryFormat) register(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(f), "format", "table", strings.Join(render.SummaryFormats, ", "))
	complete(cmd, "format", render.SummaryFormats)
}

func (f *summaryFormat) check() error {
	name, err := suggest.OneOf("format", string(*f), render.SummaryFormats)
	*f = summaryFormat(name)
	return err
}

func (f summaryFormat) print(s render.Summary) error { return s.Write(stdout, string(f)) }

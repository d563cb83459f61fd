package render

import (
	"encoding/json"
	"io"

	"github.com/keyrace/keyrace/bench"
)

// A Summary is what a command works out from results.
type Summary struct {
	// Data is all of it, for JSON.
	Data   any
	Tables []bench.Table
	// Remarks follow the tables, and Conclusion comes last.
	Remarks    []string
	Conclusion string
	// Warnings go into a markdown document. A terminal has them from standard error.
	Warnings []string
}

// addRemark adds a remark, unless it is empty.
func (s *Summary) addRemark(text string) {
	if text != "" {
		s.Remarks = append(s.Remarks, text)
	}
}

// SummaryFormats names the formats in which a summary can be written.
var SummaryFormats = []string{"table", "json", "markdown"}

// Write writes the summary in one of [SummaryFormats].
func (s Summary) Write(w io.Writer, format string) error {
	switch format {
	case "json":
		return encodeJSON(w, s.Data)
	case "markdown":
		d := new(document)
		for _, t := range s.Tables {
			d.table(t)
		}
		for _, remark := range s.Remarks {
			d.block("", remark)
		}
		for _, warning := range s.Warnings {
			d.block("Warning: ", warning)
		}
		d.block("", s.Conclusion)
		return d.print(w)
	}
	p := new(Page)
	for _, t := range s.Tables {
		p.table(t)
	}
	for _, remark := range s.Remarks {
		p.blank()
		p.paragraph(plain, "", remark)
	}
	p.Heading(s.Conclusion)
	return p.Print(w)
}

func encodeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(value)
}

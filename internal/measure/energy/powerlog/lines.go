package powerlog

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
	"github.com/keyrace/keyrace/internal/base/textfile"
)

// maxLine is the length of the longest line that a log may have.
const maxLine = 1 << 20

// lines gives the lines of a log that are not blank.
type lines struct {
	line
	scanner *bufio.Scanner
	scanned int
	bytes   int64
	err     error
	// ahead has the lines that were peeked at, of so many bytes.
	ahead      []line
	aheadBytes int
}

type line struct {
	text   string
	number int
}

func newLines(log io.Reader) *lines {
	scanner := bufio.NewScanner(textfile.Decode(log))
	scanner.Buffer(make([]byte, 64<<10), maxLine+len("\r\n"))
	scanner.Split(scanLine)
	return &lines{scanner: scanner}
}

// scanLine is [bufio.ScanLines], but CR alone ends a line too.
func scanLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// peek returns the next count lines, or as many as fill maxLine, and leaves them to be read.
func (l *lines) peek(count int) []string {
	for len(l.ahead) < count && l.aheadBytes < maxLine {
		if !l.scan() {
			break
		}
	}
	texts := make([]string, min(count, len(l.ahead)))
	for i := range texts {
		texts[i] = l.ahead[i].text
	}
	return texts
}

func (l *lines) next() bool {
	if len(l.ahead) == 0 && !l.scan() {
		return false
	}
	l.line, l.ahead = l.ahead[0], l.ahead[1:]
	l.aheadBytes -= len(l.text)
	return true
}

// scan adds a line to those ahead.
func (l *lines) scan() bool {
	for l.err == nil && l.scanner.Scan() {
		text := l.scanner.Text()
		l.scanned++
		l.bytes += int64(len(text)) + 1
		if strings.TrimSpace(text) != "" {
			l.ahead = append(l.ahead, line{text, l.scanned})
			l.aheadBytes += len(text)
			return true
		}
	}
	if err := l.scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		l.err = fmt.Errorf("line %d is over the limit of 1 MB", l.scanned+1)
	} else if err != nil {
		l.err = err
	}
	return false
}

// fault returns an error that names the current line.
func (l *lines) fault(format string, values ...any) error {
	return fmt.Errorf("line %d: %w", l.number, fmt.Errorf(format, values...))
}

// splitCells returns a line's cells, without padding or quotes. Unlike
// encoding/csv it takes padding on both sides of a quoted cell. closed is false
// if the line ends inside quotes.
func splitCells(line, separator string) (cells []string, closed bool) {
	cells = make([]string, 0, strings.Count(line, separator)+1)
	for more := true; more; {
		var quoted, bare string
		if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " "), `"`); ok {
			end := closingQuote(rest)
			if end < 0 {
				return append(cells, rest), false
			}
			quoted, line = strings.ReplaceAll(rest[:end], `""`, `"`), rest[end+1:]
		}
		bare, line, more = strings.Cut(line, separator)
		cells = append(cells, strings.TrimSpace(quoted+bare))
	}
	return cells, true
}

var (
	// spacedName matches a name between spaces: in quotes, or a word with its unit in brackets.
	spacedName = lazy.Regexp(`"[^"]*"|[^\s#]\S*(?: *[(\[][^)\]]*[)\]])?`)
	wideGap    = lazy.Regexp(`\s\s+`)
	// spacedFigure matches a figure between spaces, with its date before it or its unit after it.
	spacedFigure = lazy.Regexp(`"[^"]*"|(?:\d+[-/.]\d+[-/.]\d+ +)?\S+(?: (?:[AP]M|[kmuµ]?[WJAV]|m?s)\b)?`)
)

// splitNames splits a header at its spaces. In one that is laid out in columns, a
// single space is part of a name.
func splitNames(line string) []string {
	line = strings.TrimSpace(strings.TrimPrefix(line, "#"))
	names := spacedName().FindAllString(line, maxColumns+1)
	if wide := wideGap().Split(line, maxColumns+1); len(wide) > 1 {
		names = wide
	}
	return unquoted(names)
}

// splitFigures splits a row at its spaces, into count cells if it can.
func splitFigures(line string, count int) []string {
	cells := strings.Fields(line)
	if len(cells) > count {
		cells = spacedFigure().FindAllString(line, -1)
	}
	return unquoted(cells)
}

func unquoted(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.Trim(cell, `"`)
	}
	return cells
}

// closingQuote returns the index of the first quote that is not doubled, or -1.
func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], `""`) {
			i++
		} else if text[i] == '"' {
			return i
		}
	}
	return -1
}

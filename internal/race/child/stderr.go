package child

import (
	"regexp"
	"strings"
	"sync"
)

const maxLastWords, maxReason = 8 << 10, 200

// A lastWords keeps the beginning of what a child prints to standard error during a call.
type lastWords struct {
	mutex sync.Mutex
	text  []byte
}

func (w *lastWords) Write(p []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.text = append(w.text, p[:min(len(p), maxLastWords-len(w.text))]...)
	return len(p), nil
}

// take returns what was kept, and starts afresh.
func (w *lastWords) take() string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	text := string(w.text)
	w.text = nil
	return text
}

// exceptionLine finds the cause in a trace of Python's or Node's, whose first line has none.
var exceptionLine = regexp.MustCompile(`(?m)^[\w.]*(Error|Exception)\b.*`)

// reason returns the line that best says why the child ended.
func (w *lastWords) reason() string {
	text := strings.TrimSpace(w.take())
	line := exceptionLine.FindString(text)
	if line == "" {
		line, _, _ = strings.Cut(text, "\n")
	}
	return strings.ToValidUTF8(strings.TrimSpace(line[:min(len(line), maxReason)]), "?")
}

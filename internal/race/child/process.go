package child

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// A Process is the parent's end of a child. It starts the child when first asked
// for something, and again after a crash, so that one row's fault does not fail the rest.
// It is not safe for concurrent use.
type Process struct {
	// Command makes the child, which must speak on its standard input and output.
	Command func() *exec.Cmd
	// Timeout limits one call of an op. Zero means no limit.
	Timeout time.Duration

	cmd      *exec.Cmd
	requests io.Writer
	replies  *bufio.Reader
	pipe     io.Closer // the pipe from which replies reads
	stderr   *prefixWriter
	parties  int
}

// A Fault means that a child ended in the middle of a call. Its keys and inputs are lost.
type Fault struct {
	error
	// Crashed is set if a signal ended it, rather than exit or the time limit.
	Crashed bool
}

func (p *Process) start() error {
	cmd := p.Command()
	p.stderr = new(prefixWriter)
	cmd.Stderr, cmd.WaitDelay = p.stderr, time.Second
	bindToParent(cmd)
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	p.cmd = cmd
	p.requests = requests
	p.replies = bufio.NewReader(replies)
	p.pipe = replies
	return nil
}

// Call sends a request and returns the fields of its reply, whose number must be
// results. extra is added to the time limit.
func (p *Process) Call(ctx context.Context, extra time.Duration, results int, verb string, fields ...[]byte) ([][]byte, error) {
	return p.call(ctx, extra, results, append(words(verb), fields...))
}

func (p *Process) call(ctx context.Context, extra time.Duration, results int, request message) (message, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if p.cmd == nil {
		if err := p.start(); err != nil {
			return nil, fmt.Errorf("starting a child process: %w", err)
		}
	}
	if p.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, p.Timeout+extra,
			&Fault{error: fmt.Errorf("timed out: no answer within %v (raise --timeout if it is just slow)", p.Timeout)})
		defer cancel()
	}
	p.stderr.take() // What it printed earlier does not explain a fault in this call.
	// The pipe is closed too, as a process that the child started may hold it open.
	child, pipe := p.cmd.Process, p.pipe
	cancelKill := context.AfterFunc(ctx, func() {
		_ = child.Kill()
		_ = pipe.Close()
	})
	reply, err := p.exchange(request)
	killed := !cancelKill()
	if killed {
		p.Close()
		return nil, context.Cause(ctx)
	}
	switch {
	case err != nil:
		return nil, p.closeAndExplain(err)
	case len(reply[0]) > 0:
		return nil, errors.New(string(reply[0]))
	case len(reply) != 1+results:
		return nil, p.closeAndExplain(errGarbled)
	}
	return reply[1:], nil
}

func (p *Process) exchange(request message) (message, error) {
	if err := request.writeTo(p.requests); err != nil {
		return nil, err
	}
	return readMessage(p.replies)
}

// closeAndExplain ends a child that did not reply properly, and returns a [Fault]
// that says how it ended.
func (p *Process) closeAndExplain(cause error) error {
	cmd := p.cmd
	p.Close()
	if errors.Is(cause, errGarbled) {
		return &Fault{error: cause}
	}
	reason, _, _ := strings.Cut(strings.TrimSpace(p.stderr.take()), "\n")
	if reason != "" {
		reason = ": " + reason
	}
	if !cmd.ProcessState.Exited() {
		return &Fault{error: fmt.Errorf("the process crashed (%v)%s", cmd.ProcessState, reason), Crashed: true}
	}
	return &Fault{error: fmt.Errorf("the process ended (%v)%s", cmd.ProcessState, reason)}
}

// Close ends the child, if it is running.
func (p *Process) Close() {
	if p.cmd != nil {
		kill(p.cmd.Process)
		_ = p.cmd.Wait() // How it ended is in ProcessState.
		p.cmd = nil
	}
}

const maxPrefix = 200

// A prefixWriter keeps the first maxPrefix bytes written to it.
type prefixWriter struct {
	mutex sync.Mutex
	text  []byte
}

func (w *prefixWriter) Write(p []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.text = append(w.text, p[:min(len(p), maxPrefix-len(w.text))]...)
	return len(p), nil
}

// take returns what was kept, and starts afresh.
func (w *prefixWriter) take() string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	text := string(w.text)
	w.text = nil
	return text
}

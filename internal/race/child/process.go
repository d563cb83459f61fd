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
// for something, and again after a crash, so that one row's fault spares the rest.
// It is not safe for concurrent use.
type Process struct {
	// Command makes the child, which must speak on its standard input and output.
	Command func() *exec.Cmd
	// Timeout limits one call of an op. Zero means no limit.
	Timeout time.Duration

	cmd      *exec.Cmd
	requests io.Writer
	replies  *bufio.Reader
	pipe     io.Closer // under replies
	stderr   *head
	parties  int
}

// A Fault is the end of a child in the middle of a call, with all that it held.
type Fault struct {
	error
	// Crashed is set if a signal ended it, rather than exit or the time limit.
	Crashed bool
}

func (p *Process) start() error {
	cmd := p.Command()
	p.stderr = new(head)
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
	p.cmd, p.requests, p.replies, p.pipe = cmd, requests, bufio.NewReader(replies), replies
	return nil
}

// Call sends a request and returns the results of its reply, which must be so
// many. The work may take extra, on top of the time limit.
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
	p.stderr.take()
	// The pipe is closed too, as a process that the child started may hold it open.
	child, pipe := p.cmd.Process, p.pipe
	spare := context.AfterFunc(ctx, func() { _, _ = child.Kill(), pipe.Close() })
	reply, err := p.exchange(request)
	if !spare() {
		p.Close()
		return nil, context.Cause(ctx)
	}
	switch {
	case err != nil:
		return nil, p.autopsy(err)
	case len(reply[0]) > 0:
		return nil, errors.New(string(reply[0]))
	case len(reply) != 1+results:
		return nil, p.autopsy(errGarbled)
	}
	return reply[1:], nil
}

func (p *Process) exchange(request message) (message, error) {
	if err := request.writeTo(p.requests); err != nil {
		return nil, err
	}
	return readMessage(p.replies)
}

// autopsy ends a child that stopped making sense, and says what became of it.
func (p *Process) autopsy(cause error) error {
	cmd := p.cmd
	p.Close()
	if errors.Is(cause, errGarbled) {
		return &Fault{error: cause}
	}
	last, _, _ := strings.Cut(strings.TrimSpace(p.stderr.take()), "\n")
	if last != "" {
		last = ": " + last
	}
	if !cmd.ProcessState.Exited() {
		return &Fault{fmt.Errorf("the process crashed (%v)%s", cmd.ProcessState, last), true}
	}
	return &Fault{error: fmt.Errorf("the process ended (%v)%s", cmd.ProcessState, last)}
}

// Close ends the child, if it is running.
func (p *Process) Close() {
	if p.cmd != nil {
		kill(p.cmd.Process)
		_ = p.cmd.Wait() // How it ended is in ProcessState.
		p.cmd = nil
	}
}

// A head keeps the first few bytes written to it.
type head struct {
	mutex sync.Mutex
	text  []byte
}

func (h *head) Write(p []byte) (int, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.text = append(h.text, p[:min(len(p), 200-len(h.text))]...)
	return len(p), nil
}

// take returns what was kept, and starts afresh.
func (h *head) take() string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	text := string(h.text)
	h.text = nil
	return text
}

package child

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

const (
	// defaultMaxReply has room for the largest keys of a submission, in hex.
	defaultMaxReply = 512 << 20
	// exitGrace is how long a child that has closed its output is given to end.
	exitGrace = 2 * time.Second
)

// A Process is the parent's end of a child. It starts the child when first asked
// for something, and again after a crash, so that one row's fault does not fail the rest.
// It is not safe for concurrent use.
type Process struct {
	// Command makes the child, which must speak on its standard input and output.
	Command func() *exec.Cmd
	// Timeout limits one call of an op. Zero means no limit.
	Timeout time.Duration
	// MaxReply limits the bytes of a reply. Zero means 512 MB.
	MaxReply int

	// running is nil while there is no child.
	running *running
	// keys counts the key pairs that have been given a number.
	keys int
}

// A running is one life of a child.
type running struct {
	cmd *exec.Cmd
	// input and output are our ends of its pipes, and replies reads output.
	input, output *os.File
	replies       *bufio.Reader
	stderr        *lastWords
	// ended is closed once the child has ended, and cmd says how.
	ended    chan struct{}
	greeting Fields
	// warmed has what was learnt of each op that this child has warmed up.
	warmed map[task]warmedOp
}

// A Fault means that a child ended in the middle of a call. Its keys and inputs are lost.
type Fault struct {
	error
	// Crashed is set if a signal ended it, rather than exit or the time limit.
	Crashed bool
	// TimedOut is set if the time limit ended it.
	TimedOut bool
}

// Greeting returns the child's reply to hello. It starts the child if need be.
func (p *Process) Greeting(ctx context.Context) (Fields, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if p.running != nil {
		return p.running.greeting, nil
	}
	child, err := start(p.Command())
	if err != nil {
		return nil, fmt.Errorf("starting a child process: %w", err)
	}
	p.running = child
	child.greeting, err = p.greet(ctx)
	if err != nil {
		p.Close()
	}
	return child.greeting, err
}

func (p *Process) greet(ctx context.Context) (Fields, error) {
	reply, err := p.exchange(ctx, 0, []string{"hello", protocolVersion})
	if err != nil {
		return nil, err
	}
	greeting, err := ParseFields(reply)
	if err != nil {
		return nil, err
	}
	if greeting["protocol"] != protocolVersion {
		return nil, fmt.Errorf("it speaks protocol %.20q, and this keyrace needs protocol=%s", greeting["protocol"], protocolVersion)
	}
	return greeting, nil
}

// start makes the pipes itself, because those of package exec close when the child
// ends, and its last reply may still be in them.
func start(cmd *exec.Cmd) (*running, error) {
	childInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childInput.Close()
	output, childOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, input.Close())
	}
	defer childOutput.Close()
	child := &running{
		cmd: cmd, input: input, output: output, replies: bufio.NewReaderSize(output, 64<<10),
		stderr: new(lastWords), ended: make(chan struct{}), warmed: map[task]warmedOp{},
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = childInput, childOutput, child.stderr
	cmd.WaitDelay = time.Second
	bindToParent(cmd)
	if err := cmd.Start(); err != nil {
		child.closePipes()
		return nil, err
	}
	go func() {
		_ = cmd.Wait()    // How it ended is in ProcessState.
		kill(cmd.Process) // What it started may hold the pipes open.
		close(child.ended)
	}()
	return child, nil
}

func (r *running) closePipes() {
	_ = r.input.Close() // Nothing more is to be said either way.
	_ = r.output.Close()
}

// stop ends the child and what it started. The pipes are closed too, as a process that
// has left the child's group may hold them open.
func (r *running) stop() {
	select {
	case <-r.ended:
	default:
		kill(r.cmd.Process)
	}
	r.closePipes()
}

// Call sends a request, and returns the words of its reply. extra is added to the time limit.
func (p *Process) Call(ctx context.Context, extra time.Duration, request ...string) ([]string, error) {
	if _, err := p.Greeting(ctx); err != nil {
		return nil, err
	}
	p.running.stderr.take() // What it printed earlier does not explain a fault in this call.
	return p.exchange(ctx, extra, request)
}

// CallForBytes makes a call whose reply must be so many strings of bytes. It returns
// that number even on failure, when they are nil.
func (p *Process) CallForBytes(ctx context.Context, extra time.Duration, count int, request ...string) ([][]byte, error) {
	reply, err := p.Call(ctx, extra, request...)
	if err != nil {
		return make([][]byte, count), err
	}
	results, err := decodeAll(reply, count)
	if err != nil {
		p.Close()
		return make([][]byte, count), &Fault{error: err}
	}
	return results, nil
}

func decodeAll(words []string, count int) (results [][]byte, err error) {
	if len(words) != count {
		return nil, fmt.Errorf("its reply has %d words after ok, and should have %d", len(words), count)
	}
	results = make([][]byte, count)
	for i, word := range words {
		results[i], err = Decode(word)
		if err != nil {
			return nil, fmt.Errorf("in its reply, %w", err)
		}
	}
	return results, nil
}

// CallForFields makes a call whose reply is fields.
func (p *Process) CallForFields(ctx context.Context, extra time.Duration, request ...string) (Fields, error) {
	reply, err := p.Call(ctx, extra, request...)
	if err != nil {
		return nil, err
	}
	return ParseFields(reply)
}

func (p *Process) exchange(ctx context.Context, extra time.Duration, request []string) ([]string, error) {
	if p.Timeout > 0 {
		var cancel context.CancelFunc
		late := fmt.Errorf("timed out: no answer within %v (raise --timeout if it is just slow)", p.Timeout)
		ctx, cancel = context.WithTimeoutCause(ctx, p.Timeout+extra, &Fault{error: late, TimedOut: true})
		defer cancel()
	}
	child := p.running
	cancelStop := context.AfterFunc(ctx, child.stop)
	// If the child cannot be written to, what it printed or how it ended says why.
	_, _ = io.WriteString(child.input, strings.Join(request, " ")+"\n")
	reply, err := readReply(child.replies, cmp.Or(p.MaxReply, defaultMaxReply))
	stopped := !cancelStop()
	if stopped {
		p.Close()
		return nil, context.Cause(ctx)
	}
	if errors.Is(err, ErrUnknown) {
		return nil, fmt.Errorf("%w %s", err, request[0])
	}
	if err == nil || IsRefusal(err) {
		return reply, err
	}
	defer p.Close()
	if _, garbled := errors.AsType[protocolError](err); garbled {
		return nil, &Fault{error: err}
	}
	return nil, child.explainEnd()
}

// explainEnd says how a child ended whose output has come to an end.
func (r *running) explainEnd() *Fault {
	select {
	case <-r.ended:
	case <-time.After(exitGrace):
		return &Fault{error: errors.New("the process closed its standard output")}
	}
	state, reason := r.cmd.ProcessState, r.stderr.reason()
	if reason != "" {
		reason = ": " + reason
	}
	if !state.Exited() {
		return &Fault{error: fmt.Errorf("the process crashed (%v)%s", state, reason), Crashed: true}
	}
	return &Fault{error: fmt.Errorf("the process ended (%v)%s", state, reason)}
}

// tell makes an optional request that frees something, unless the child is gone anyway.
func (p *Process) tell(request ...string) error {
	if p.running == nil {
		return nil
	}
	_, err := p.Call(context.Background(), 0, request...)
	if errors.Is(err, ErrUnknown) {
		return nil
	}
	return err
}

// Close ends the child, if it is running.
func (p *Process) Close() {
	if p.running != nil {
		p.running.stop()
		<-p.running.ended
		p.running = nil
	}
}

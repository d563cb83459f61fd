package tlsload

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"sync"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// Op is the name of the op that a load times. One op is a burst of handshakes.
const Op = "handshakes"

// In a burst, so many clients do a handshake each. With fewer, the server would often
// fall asleep and wake again, which costs time that a busy server does not spend.
const clients = 16

// A Server is a child process that runs [Serve]. It must be closed.
type Server struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
}

// Start starts a command that calls [Serve] with its standard input and output.
func Start(cmd *exec.Cmd) (*Server, error) {
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("starting the server: %w", err)
	}
	return &Server{cmd: cmd, requests: requests, replies: json.NewDecoder(replies)}, nil
}

// Close ends the server.
func (s *Server) Close() {
	_ = s.cmd.Process.Kill() // It holds nothing that must be saved.
	_ = s.cmd.Wait()
}

func (s *Server) ask(r request) (answer reply, err error) {
	err = json.NewEncoder(s.requests).Encode(r)
	if err == nil {
		err = s.replies.Decode(&answer)
	}
	if err != nil {
		return reply{}, fmt.Errorf("the server on loopback has stopped: %w", err)
	}
	return answer, nil
}

// A Load is one kind of handshake with a server. As a [bench.Timer] it gives the
// server's CPU time, and keeps the sums of both sides.
type Load struct {
	server  *Server
	address string
	config  *tls.Config

	handshakes           int
	serverCPU, clientCPU time.Duration
}

// Load has the server send a chain, to clients that offer one group and verify the chain against its root.
func (s *Server) Load(group tls.CurveID, sent tls.Certificate, root *x509.Certificate) (*Load, error) {
	key, err := x509.MarshalPKCS8PrivateKey(sent.PrivateKey)
	if err != nil {
		return nil, err
	}
	answer, err := s.ask(request{Listen: &identity{Chain: sent.Certificate, Key: key}})
	if err != nil {
		return nil, err
	}
	config := &tls.Config{
		ServerName: sent.Leaf.DNSNames[0], RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS13, CurvePreferences: []tls.CurveID{group},
	}
	config.RootCAs.AddCert(root)
	return &Load{server: s, address: answer.Address, config: config}, nil
}

// CPU returns each side's mean nanoseconds for one handshake. A median would leave out garbage collection.
func (l *Load) CPU() (server, client float64) {
	return float64(l.serverCPU) / float64(l.handshakes), float64(l.clientCPU) / float64(l.handshakes)
}

// Ops implements [bench.Timer].
func (*Load) Ops() []string { return []string{Op} }

// Memory implements [bench.Timer], and measures nothing.
func (*Load) Memory(context.Context, string, int) (bench.Memory, error) { return bench.Memory{}, nil }

// Close implements [bench.Timer].
func (*Load) Close() error { return nil }

// Time runs n bursts without a pause, and returns the server's CPU time.
func (l *Load) Time(ctx context.Context, _ string, n, _ int) (time.Duration, error) {
	// The first handshake builds tables, which a running server has behind it.
	warmUp := 0
	if l.handshakes == 0 {
		warmUp = 1
	}
	if err := l.repeat(ctx, warmUp); err != nil {
		return 0, err
	}
	before, err := l.server.ask(request{Await: warmUp})
	if err != nil {
		return 0, err
	}
	if before.CPU == 0 {
		return 0, errors.New("this system has no clock for a process's CPU time")
	}
	start := stopwatch.OS.ProcessCPU()
	errs := make([]error, clients)
	var running sync.WaitGroup
	for i := range clients {
		running.Go(func() { errs[i] = l.repeat(ctx, n) })
	}
	running.Wait()
	client := stopwatch.OS.ProcessCPU() - start
	if err := cmp.Or(errs...); err != nil {
		return 0, err
	}
	handshakes := n * clients
	after, err := l.server.ask(request{Await: handshakes})
	if err != nil {
		return 0, err
	}
	l.handshakes += handshakes
	l.serverCPU += after.CPU - before.CPU
	l.clientCPU += client
	return after.CPU - before.CPU, nil
}

func (l *Load) repeat(ctx context.Context, n int) error {
	dialer := tls.Dialer{NetDialer: &net.Dialer{Timeout: timeout}, Config: l.config}
	for range n {
		conn, err := dialer.DialContext(ctx, "tcp", l.address)
		if err != nil {
			return err
		}
		_ = conn.Close() // The server may have closed first.
	}
	return nil
}

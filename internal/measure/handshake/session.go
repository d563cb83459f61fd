package handshake

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"strings"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

var (
	errDisagree = errors.New("the two sides disagree on the secret")
	errStalled  = errors.New("the handshake timed out")
)

// An abortError would recur in every other handshake, so it ends the run.
type abortError struct{ error }

// A refusalError is the server's answer that it will not run a scheme.
type refusalError struct{ error }

// A session is the client's side of one connection, for one handshake.
type session struct {
	net.Conn
	ctx      context.Context
	link     link.Link
	deadline time.Time

	// What was measured between start and stop.
	began          time.Duration
	elapsed        time.Duration
	sent, received int
	// opening is how much was sent before anything was received.
	opening int
	running bool
	// greeted is set once a server has agreed on a scheme in keyrace's protocol.
	greeted bool
}

// attempt runs one handshake. If it times out, the run ends only if the server is silent to a small message too.
func (c *Client) attempt(ctx context.Context, handshake func(*session) error) (*session, error) {
	s, err := c.connect(ctx, handshake)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return s, err
	}
	if c.tls != nil {
		if err := c.checkAlive(ctx); err != nil {
			return s, err
		}
	} else if !s.greeted {
		return s, c.silence()
	}
	return s, fmt.Errorf("%w after %v, with %d bytes sent and %d received, though the server answers a small message; "+
		"something on the way may be stalling large ones", errStalled, c.Timeout, s.sent, s.received)
}

func (c *Client) silence() error {
	return abortError{fmt.Errorf("%s did not answer within %v", c.Address, c.Timeout)}
}

// connect opens a connection for one use. Connecting is not timed.
func (c *Client) connect(ctx context.Context, use func(*session) error) (*session, error) {
	conn, err := (&net.Dialer{Timeout: c.Timeout}).DialContext(ctx, "tcp", c.Address)
	if err != nil {
		return nil, abortError{fmt.Errorf("cannot connect: %w", err)}
	}
	defer conn.Close()
	stopWatching := context.AfterFunc(ctx, func() { _ = conn.Close() })
	defer stopWatching()
	s := &session{Conn: conn, ctx: ctx, link: c.Link, deadline: time.Now()}
	s.extendDeadline(c.Timeout)
	return s, use(s)
}

func (s *session) extendDeadline(more time.Duration) {
	s.deadline = s.deadline.Add(more)
	_ = s.SetDeadline(s.deadline) // If the connection is closed, its next use says so.
}

// start starts the clock, and returns the connection to use until it stops.
func (s *session) start() net.Conn {
	conn := s.link.Imitate(s.ctx, s, s.extendDeadline)
	s.running, s.began = true, stopwatch.OS.Wall()
	return conn
}

// stop stops the clock, after waiting for as long as lost packets would have cost.
func (s *session) stop() {
	if s.link.Loss > 0 {
		s.link.ImitateLoss(s.ctx, s.flights(), rand.Uint64(), s.extendDeadline)
	}
	s.elapsed = stopwatch.OS.Wall() - s.began
	s.running = false
}

// flights returns the sizes of the client's opening, the server's answer, and whatever the client sent last.
func (s *session) flights() []link.Flight {
	return []link.Flight{{Bytes: s.opening}, {Bytes: s.received}, {Bytes: s.sent - s.opening}}
}

func (s *session) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	if s.running {
		s.received += n
	}
	return n, err
}

func (s *session) Write(p []byte) (int, error) {
	n, err := s.Conn.Write(p)
	if s.running {
		s.sent += n
	}
	if s.received == 0 {
		s.opening = s.sent
	}
	return n, err
}

// greet agrees on the scheme.
func (s *session) greet(impl bench.Implementation) error {
	if _, err := fmt.Fprintf(s, "%s %s %s\n", greeting, impl.Scheme.Name, impl.Name); err != nil {
		return err
	}
	line, err := readLine(bufio.NewReaderSize(s, maxLine))
	reason, refused := strings.CutPrefix(line, "no ")
	switch {
	case err == nil && line == "ok":
		s.greeted = true
		return nil
	case err == nil && refused:
		return refusalError{fmt.Errorf("the server refuses: %s", reason)}
	case line != "" || errors.Is(err, errNotKeyrace):
		return abortError{fmt.Errorf("%w; for a TLS server, add --tls", errNotKeyrace)}
	}
	return fmt.Errorf("no greeting from the server (for a TLS server, add --tls): %w", err)
}

// timeExchange is the client's side of keyrace's protocol.
func (s *session) timeExchange(impl bench.Implementation) error {
	if err := s.greet(impl); err != nil {
		return err
	}
	party, ciphertext := impl.KEM(), make([]byte, impl.Scheme.CiphertextBytes)
	conn := s.start()
	public, err := party.GenerateKey()
	if err != nil {
		return err
	}
	s.extendDeadline(stopwatch.OS.Wall() - s.began) // The time limit is on waiting, not on computing.
	if _, err := conn.Write(public); err != nil {
		return err
	}
	if _, err := io.ReadFull(conn, ciphertext); err != nil {
		return fmt.Errorf("reading the ciphertext: %w", err)
	}
	shared, err := party.Decapsulate(ciphertext)
	if err != nil {
		return err
	}
	s.stop()
	theirs := make([]byte, receiptBytes)
	if _, err := io.ReadFull(s, theirs); err != nil {
		return fmt.Errorf("reading the receipt: %w", err)
	}
	if !bytes.Equal(theirs, receipt(shared)) {
		return errDisagree
	}
	return nil
}

//go:build linux

package main

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"iter"
	"net"
	"time"

	"golang.org/x/sys/unix"
)

// An end is one side of a connection in memory. It runs in a goroutine of
// its own, as a server's would, but only while the other side waits.
type end struct {
	net.Conn // nil: a handshake only reads and writes
	in, out  *bytes.Buffer
	wait     func(struct{}) bool
	resume   func() (struct{}, bool)
	stop     func()
	err      error
}

func (e *end) Write(p []byte) (int, error) { return e.out.Write(p) }

func (e *end) Read(p []byte) (int, error) {
	if e.in.Len() == 0 {
		e.wait(struct{}{})
	}
	return e.in.Read(p)
}

func newEnd(in, out *bytes.Buffer, side func(net.Conn, *tls.Config) *tls.Conn, config *tls.Config) *end {
	e := &end{in: in, out: out, err: io.ErrNoProgress}
	e.resume, e.stop = iter.Pull(func(wait func(struct{}) bool) {
		e.wait = wait
		conn := side(e, config)
		e.err = conn.Handshake()
		if got := conn.ConnectionState().CurveID; e.err == nil && got != config.CurvePreferences[0] {
			e.err = fmt.Errorf("the handshake used %v", got)
		}
	})
	return e
}

// run returns the CPU time until the end has to wait, or has finished.
func (e *end) run() time.Duration {
	start := cpuTime()
	e.resume()
	return cpuTime() - start
}

// cpuTime counts the whole process, and so the collector too.
func cpuTime() time.Duration {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now); err != nil {
		panic(err)
	}
	return time.Duration(now.Nano())
}

// timeHandshakes returns the CPU time that each side spends on full TLS 1.3 handshakes.
func timeHandshakes(c configs, group tls.CurveID, count int) (server, client time.Duration, err error) {
	c = configs{c.server.Clone(), c.client.Clone()}
	c.server.CurvePreferences = []tls.CurveID{group}
	c.client.CurvePreferences = []tls.CurveID{group}
	var toServer, toClient bytes.Buffer
	for range count {
		clientEnd := newEnd(&toClient, &toServer, tls.Client, c.client)
		serverEnd := newEnd(&toServer, &toClient, tls.Server, c.server)
		for range 2 { // Each side has two turns.
			client += clientEnd.run()
			server += serverEnd.run()
		}
		clientEnd.stop()
		serverEnd.stop()
		if err := errors.Join(clientEnd.err, serverEnd.err); err != nil {
			return 0, 0, err
		}
	}
	return server, client, nil
}

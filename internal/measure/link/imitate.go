package link

import (
	"context"
	"net"
	"time"
)

// Imitate returns a connection that, seen from the side that speaks first, is as
// slow as the link. The two sides must take turns. Each delay is reported to
// delayed, and ends early with ctx.
func (l Link) Imitate(ctx context.Context, conn net.Conn, delayed func(time.Duration)) net.Conn {
	if !l.IsSlow() {
		return conn
	}
	return &slowConn{Conn: conn, ctx: ctx, link: l, delayed: delayed}
}

// ImitateLoss waits for as long as the losses that the seed decides would have added
// to the flights on a connection from [Link.Imitate].
func (l Link) ImitateLoss(ctx context.Context, flights []Flight, seed uint64, delayed func(time.Duration)) {
	d := Dialogue{Link: l, Transport: ConnectedTCP, Flights: flights}
	sleep(ctx, max(d.Time(seed)-d.Lossless(), 0), delayed)
}

type slowConn struct {
	net.Conn
	ctx     context.Context
	link    Link
	delayed func(time.Duration)
	// The size of the message now being sent, or of the one being received.
	sent, received int
}

func (c *slowConn) Write(p []byte) (int, error) {
	c.received = 0
	c.wait(&c.sent, len(p), 0)
	return c.Conn.Write(p)
}

func (c *slowConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	var roundTrip time.Duration
	if c.sent > 0 && n > 0 {
		c.sent, roundTrip = 0, c.link.RTT
	}
	c.wait(&c.received, n, roundTrip)
	return n, err
}

// wait adds n bytes to the size of a message, and sleeps for as long as the link
// takes to send them, plus extra.
func (c *slowConn) wait(size *int, n int, extra time.Duration) {
	before := c.link.Airtime(*size) + c.link.Stalls(*size)
	*size += n
	delay := extra + time.Duration(c.link.Airtime(*size)+c.link.Stalls(*size)-before)
	sleep(c.ctx, delay, c.delayed)
}

func sleep(ctx context.Context, delay time.Duration, delayed func(time.Duration)) {
	delayed(delay)
	select {
	case <-time.After(delay):
	case <-ctx.Done():
	}
}

package link

import (
	"math"
	"slices"
	"time"
)

// A Transport is what carries a dialogue.
type Transport string

// The transports.
const (
	// TCP begins with its own handshake.
	TCP Transport = "tcp"
	// ConnectedTCP has done that, and has sent nothing since.
	ConnectedTCP Transport = "connected-tcp"
	// QUIC needs no handshake of its own, but limits what a server sends to a new address.
	QUIC Transport = "quic"
)

const (
	// QUICDatagramBytes is the size that every path must carry, and to which a client
	// pads its first datagrams (RFC 9000, section 14).
	QUICDatagramBytes = 1200
	// QUICOverheadBytes is a packet's long header with two 8-byte connection IDs,
	// the head of one CRYPTO frame, and the tag.
	QUICOverheadBytes = 27 + 5 + 16
	// QUICPacketBytes is such a datagram with the headers of UDP and IPv4.
	QUICPacketBytes = QUICDatagramBytes + udpHeaderBytes
	udpHeaderBytes  = 28
	// amplification is how many times the bytes that it has received a QUIC server
	// may send, until it knows that the client's address is real (RFC 9000, section 8).
	amplification = 3
)

// A Flight is what one side sends before it waits for the other.
type Flight struct {
	// Compute passes between the arrival of the previous flight and the sending of this one.
	Compute time.Duration
	Bytes   int
}

// A Dialogue is a series of flights on a new connection. The two sides take turns,
// and the client has the first flight and the last, which alone may be empty.
// It ends when the client has handed its last packet to the link, and could send a request.
type Dialogue struct {
	Link      Link
	Transport Transport
	Flights   []Flight
}

// path returns the link with the transport's sizes of packet.
func (d Dialogue) path() Link {
	l := d.Link
	if d.Transport == QUIC {
		l.MTU = QUICPacketBytes
		l.HeaderBytes = QUICOverheadBytes + udpHeaderBytes
	}
	return l
}

// Bytes returns the size of a flight inside TCP or UDP. For QUIC that includes
// its own headers and its padding, but no datagram that only acknowledges.
func (d Dialogue) Bytes(flight int) int {
	size := d.Flights[flight].Bytes
	packets := d.path().Packets(size)
	switch {
	case d.Transport != QUIC:
		return size
	case flight == 0:
		return packets * QUICDatagramBytes
	}
	// Each flight has a datagram with an Initial packet in it, which is padded too.
	return max(size+packets*QUICOverheadBytes, QUICDatagramBytes)
}

// ReplyLimit returns the most bytes, counted as by [Dialogue.Bytes], that the server
// can answer the first flight with before it must wait a round trip.
func (d Dialogue) ReplyLimit() int {
	if d.Transport == QUIC {
		return min(amplification*d.Bytes(0), d.Link.FirstWindow()*QUICDatagramBytes)
	}
	return d.Link.WindowBytes()
}

// RoundTrips returns how often the client waits for the other end when nothing is lost.
func (d Dialogue) RoundTrips() int {
	const rtt = 100 * time.Millisecond
	d.Link.Rate, d.Link.RTT = 0, rtt
	d.Flights = slices.Clone(d.Flights)
	for i := range d.Flights {
		d.Flights[i].Compute = 0
	}
	return int(math.Round(float64(d.Lossless()) / float64(rtt)))
}

// Lossless returns how long the dialogue takes when nothing is lost.
func (d Dialogue) Lossless() time.Duration {
	d.Link.Loss = 0
	return d.Time(0)
}

// Time returns how long the dialogue takes with the losses that the seed decides.
func (d Dialogue) Time(seed uint64) time.Duration { return new(simulation).run(d, seed) }

// Packets returns how many packets carry the flights when nothing is lost.
func (d Dialogue) Packets() (packets int) {
	for _, flight := range d.Flights {
		packets += d.path().Packets(flight.Bytes)
	}
	return packets
}

// LargestFlight returns how many packets the largest flight takes.
func (d Dialogue) LargestFlight() (packets int) {
	for _, flight := range d.Flights {
		packets = max(packets, d.path().Packets(flight.Bytes))
	}
	return packets
}

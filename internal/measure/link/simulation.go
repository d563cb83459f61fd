package link

import (
	"math"
	"math/rand/v2"
	"time"
)

// never is the time of an event that is not due.
const never = time.Duration(math.MaxInt64)

const (
	// synTimeout is the first wait for an answer to a SYN or a SYN-ACK (RFC 6298).
	synTimeout = time.Second
	// A client's wait doubles only after so many more SYNs, as in Linux since 6.5.
	linearSYNs = 4
	// When a SYN-ACK is lost, the server's timer and the client's second SYN are due together. On
	// Linux the SYN mostly wins and resets the timer, so that one SYN-ACK is sent and not two.
	synACKSlack = time.Millisecond
	// quicFirstRTT is what QUIC assumes until it has measured the round trip (RFC 9002).
	quicFirstRTT = 333 * time.Millisecond
)

// A simulation follows every packet of one dialogue. It can be run again, and then reuses its memory.
type simulation struct {
	Dialogue
	link           Link
	now            time.Duration
	client, server endpoint
	// flight is the one being computed or sent, and computed is when its sender has it ready.
	flight   int
	computed time.Duration
}

// An endpoint is one side of a connection, with its direction of the link.
type endpoint struct {
	sender
	peer *endpoint

	connected bool
	// It has sent so many SYNs or SYN-ACKs, the last at synSent, and sends the next at synDue.
	syns, lostSYNs  int
	synSent, synDue time.Duration
	// firstHeard is when it sent the first of them that arrived.
	firstHeard time.Duration

	// received has the first arrival of each of the peer's segments, in order of arrival.
	received []transmission
	has      []bool
	// acknowledged is how many of peer.received this side has been told of.
	acknowledged int

	// wire has the packets that were not lost, of which so many have arrived.
	wire    []packet
	arrived int
	// free is when the link has sent all that it was given.
	free   time.Duration
	losses rand.PCG
}

// A packet acknowledges the first acks entries of its sender's list of received segments.
type packet struct {
	arrival time.Duration
	acks    int
	isSYN   bool
	hasData bool
	data    transmission
}

func (e *endpoint) reset(peer *endpoint, window int, seed, stream uint64) {
	*e = endpoint{
		sender: newSender(window, e.segments[:0]), peer: peer, synDue: never,
		received: e.received[:0], has: e.has[:0], wire: e.wire[:0],
	}
	e.losses.Seed(seed, seed^stream)
}

func (e *endpoint) nextArrival() time.Duration {
	if e.arrived == len(e.wire) {
		return never
	}
	return e.wire[e.arrived].arrival
}

func (s *simulation) run(d Dialogue, seed uint64) time.Duration {
	s.Dialogue, s.link = d, d.path()
	s.now, s.flight, s.computed = 0, 0, never
	s.client.reset(&s.server, s.link.FirstWindow(), seed, 0)
	s.server.reset(&s.client, s.link.FirstWindow(), seed, math.MaxUint64)
	switch d.Transport {
	case TCP:
		s.sendSYN(&s.client)
	case ConnectedTCP:
		s.connect(&s.client, s.emptyRTT())
		s.connect(&s.server, s.emptyRTT())
	case QUIC:
		s.connect(&s.client, max(quicFirstRTT, s.emptyRTT()))
		s.connect(&s.server, max(quicFirstRTT, s.emptyRTT()))
	}
	for !s.ended() {
		s.step()
	}
	return s.now
}

func (s *simulation) ended() bool {
	return s.flight == len(s.Flights)-1 && s.computed == never && s.client.next == len(s.client.segments)
}

// step moves the clock to the next event, and handles it.
func (s *simulation) step() {
	client, server := &s.client, &s.server
	s.now = min(s.computed, client.nextArrival(), server.nextArrival(), client.synDue, server.synDue, client.due, server.due)
	if s.now == s.computed {
		s.sendFlight()
		return
	}
	for _, e := range [...]*endpoint{client, server} {
		switch s.now {
		case e.peer.nextArrival():
			e.peer.arrived++
			s.receive(e, e.peer.wire[e.peer.arrived-1])
		case e.synDue:
			s.sendSYN(e)
		case e.due:
			e.expire(s.now)
			s.sendSegments(e)
		}
	}
}

// airtime returns how long a packet with so many bytes of data occupies the link.
func (s *simulation) airtime(dataBytes int) time.Duration {
	if s.link.Rate == 0 {
		return 0
	}
	return time.Duration(8e9 * float64(dataBytes+s.link.HeaderBytes) / float64(s.link.Rate))
}

// emptyRTT is the round trip of packets without data.
func (s *simulation) emptyRTT() time.Duration { return s.link.RTT + 2*s.airtime(0) }

// transmit gives a packet to the link, and reports whether it will arrive.
func (s *simulation) transmit(e *endpoint, p packet, dataBytes int) bool {
	e.free = max(e.free, s.now) + s.airtime(dataBytes)
	if float64(e.losses.Uint64()) < float64(s.link.Loss)*math.MaxUint64 {
		return false
	}
	p.arrival = e.free + s.link.RTT/2
	p.acks = len(e.received)
	e.wire = append(e.wire, p)
	return true
}

// sendSYN sends the client's SYN, or the server's SYN-ACK.
func (s *simulation) sendSYN(e *endpoint) {
	e.synSent = s.now
	arrives := s.transmit(e, packet{isSYN: true}, 0)
	if !arrives {
		e.lostSYNs++
	} else if e.lostSYNs == e.syns {
		e.firstHeard = s.now
	}
	wait := backOff(synTimeout, e.syns) + synACKSlack
	if e == &s.client {
		wait = backOff(synTimeout, max(e.syns-linearSYNs, 0))
	}
	e.syns++
	e.synDue = e.free + wait
}

// connect ends a side's part in the transport's handshake, which took rtt.
func (s *simulation) connect(e *endpoint, rtt time.Duration) {
	e.connected, e.synDue, e.rtt = true, never, rtt
	if e.lostSYNs > 1 {
		e.window = 1 // RFC 6928, section 2
	}
	if e == &s.client {
		s.computed = s.now + s.Flights[0].Compute
	}
}

func (s *simulation) receive(e *endpoint, p packet) {
	switch {
	case p.isSYN && e.connected:
		return
	case p.isSYN && e == &s.server:
		s.sendSYN(e)
		return
	case p.isSYN:
		// Every SYN-ACK echoes the timestamp of that SYN, so after a lost one the client's timers are far too long.
		s.connect(e, s.now-e.firstHeard)
		s.transmit(e, packet{}, 0)
		return
	case !e.connected:
		// If the client's ACK was lost, the server takes the wait for the round trip.
		s.connect(e, max(s.now-e.synSent, s.emptyRTT()))
	}
	if p.acks > e.acknowledged {
		if s.Transport == QUIC {
			e.rtt = s.emptyRTT() // Its first sample replaces the guess.
		}
		e.acknowledge(e.peer.received[e.acknowledged:p.acks], s.now, s.emptyRTT())
		e.acknowledged = p.acks
	}
	if p.hasData {
		s.receiveData(e, p.data)
	}
	s.sendSegments(e)
}

// receiveData acknowledges a segment at once, as a new connection does, and starts
// on the answer when a flight is whole.
func (s *simulation) receiveData(e *endpoint, data transmission) {
	isNew := !e.has[data.segment]
	if isNew {
		e.has[data.segment] = true
		e.received = append(e.received, data)
	}
	s.transmit(e, packet{}, 0)
	if isNew && len(e.received) == len(e.has) && s.flight+1 < len(s.Flights) {
		s.flight++
		s.computed = s.now + s.Flights[s.flight].Compute
	}
}

// sendFlight cuts the flight that is ready into segments, and begins to send them.
func (s *simulation) sendFlight() {
	e := &s.client
	if s.flight%2 == 1 {
		e = &s.server
	}
	full := s.link.MTU - s.link.HeaderBytes
	padded := s.Transport == QUIC && s.flight == 0
	for left := s.Flights[s.flight].Bytes; left > 0; left -= full {
		size := min(left, full)
		if padded {
			size = full
		}
		e.segments = append(e.segments, segment{bytes: size})
		e.peer.has = append(e.peer.has, false)
	}
	s.computed = never
	s.sendSegments(e)
}

// sendSegments sends whatever the sender may.
func (s *simulation) sendSegments(e *endpoint) {
	for e.probing || !s.isAmplifying(e) {
		i, ok := e.pick()
		if !ok {
			return
		}
		size := e.segments[i].bytes
		// Timers run from when the link has sent a packet, so a slow link sets none off.
		left := max(e.free, s.now) + s.airtime(size)
		s.transmit(e, packet{hasData: true, data: e.send(i, left)}, size)
	}
}

// isAmplifying reports whether a QUIC server has sent all that it may to an address that has not answered.
func (s *simulation) isAmplifying(e *endpoint) bool {
	return s.Transport == QUIC && e == &s.server && e.acknowledged == 0 && e.transmissions >= amplification*len(e.received)
}

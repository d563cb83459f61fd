package link

import (
	"math"
	"time"
)

// Linux's constants for the recovery of lost packets.
const (
	minTimeout = 200 * time.Millisecond
	maxTimeout = 120 * time.Second
	probeSlack = 2 * time.Millisecond
	// After so many later segments have arrived, a missing one is lost and not just late.
	reordering = 3
	// backOffFactor is what CUBIC keeps of its window after a loss.
	backOffFactor = 0.7
)

// A sender decides what to send and when, as Linux's TCP does on a new connection:
// slow start (RFC 5681), RACK and tail loss probes (RFC 8985), proportional rate
// reduction (RFC 6937) and the retransmission timer (RFC 6298).
type sender struct {
	segments []segment
	// oldest is the first segment that is not acknowledged, and next the first that was never sent.
	oldest, next                 int
	inFlight, lost, selected     int // selected counts those acknowledged after oldest
	transmissions, mostUnsettled int
	// newest is the latest transmission that is known to have arrived, and took newestRTT.
	newest    transmission
	newestRTT time.Duration

	window, threshold float64
	phase             phase
	// A recovery ends when the segments before recoverTo are acknowledged.
	recoverTo int
	// Since a fast recovery began at firstWindow, so many segments were delivered and sent.
	firstWindow, delivered, sent float64

	// rtt is the smoothed estimate, from which the timers follow.
	rtt, leastRTT time.Duration
	due           time.Duration
	alarm         alarm
	timeouts      int
	// probing lets one segment out whatever the window. After that, probed holds back the next probe.
	probing, probed bool
}

type phase int

const (
	open phase = iota
	fastRecovery
	afterTimeout
)

// An alarm is what the sender does when its timer is due.
type alarm int

const (
	sendProbe alarm = iota
	detectLosses
	timeOut
)

type segment struct {
	bytes int
	state state
	last  transmission
}

type state int

const (
	unsent state = iota
	inFlight
	lost
	acknowledged
)

// A transmission is one sending of a segment. The first has the number 1.
type transmission struct {
	segment, number int
	time            time.Duration
}

func newSender(window int, segments []segment) sender {
	return sender{segments: segments, window: float64(window), threshold: math.Inf(1), due: never}
}

func backOff(wait time.Duration, doublings int) time.Duration {
	const enough = 10
	return max(wait, min(wait<<min(doublings, enough), maxTimeout))
}

// move changes a segment's state, and keeps the counts.
func (s *sender) move(i int, to state) {
	s.count(s.segments[i].state, -1)
	s.count(to, 1)
	s.segments[i].state = to
}

func (s *sender) count(of state, change int) {
	switch of {
	case inFlight:
		s.inFlight += change
	case lost:
		s.lost += change
	case acknowledged:
		s.selected += change
	}
}

// pick returns the segment to send now, if there is one.
func (s *sender) pick() (i int, ok bool) {
	if !s.probing && s.inFlight >= int(s.window) {
		return 0, false
	}
	if s.lost > 0 {
		for i = s.oldest; s.segments[i].state != lost; i++ {
		}
		return i, true
	}
	if s.next < len(s.segments) {
		return s.next, true
	}
	return s.next - 1, s.probing
}

// send records that a segment leaves at the given time.
func (s *sender) send(i int, at time.Duration) transmission {
	isNew := i == s.next
	if isNew {
		s.next++
	}
	s.move(i, inFlight)
	s.transmissions++
	s.sent++
	s.mostUnsettled = max(s.mostUnsettled, s.next-s.oldest)
	s.segments[i].last = transmission{segment: i, number: s.transmissions, time: at}
	s.probed = s.probed || s.probing
	s.probing = false
	if s.due == never || i == s.oldest || isNew && s.alarm == sendProbe {
		s.setTimer(at)
	}
	return s.segments[i].last
}

// setTimer sets the timer for a probe where one is allowed, and else for a timeout.
func (s *sender) setTimer(from time.Duration) {
	if s.oldest == s.next {
		s.due = never
		return
	}
	from = max(from, s.segments[s.oldest].last.time)
	wait := backOff(s.rtt+max(2*s.rtt, minTimeout), s.timeouts)
	s.alarm = timeOut
	if s.phase == open && s.selected == 0 && !s.probed {
		slack := probeSlack
		if s.next-s.oldest == 1 {
			slack = minTimeout // The receiver may be delaying its acknowledgement.
		}
		s.alarm, wait = sendProbe, min(wait, 2*s.rtt+slack)
	}
	s.due = from + wait
}

// acknowledge takes the news that some segments have arrived. rtt is the link's.
func (s *sender) acknowledge(arrived []transmission, now, rtt time.Duration) {
	for _, t := range arrived {
		s.move(t.segment, acknowledged)
		if t.number > s.newest.number {
			s.newest, s.newestRTT = t, now-t.time
		}
	}
	s.leastRTT = rtt
	s.rtt += (rtt - s.rtt) / 8
	before := s.oldest
	for s.oldest < s.next && s.segments[s.oldest].state == acknowledged {
		s.oldest++
		s.selected--
	}
	advanced := s.oldest > before
	if advanced {
		s.timeouts, s.probed = 0, false
	}
	if s.phase != open && s.oldest >= s.recoverTo {
		if s.phase == fastRecovery {
			s.window = s.threshold
		}
		s.phase = open
	}
	if advanced || s.alarm != timeOut {
		s.setTimer(now)
	}
	s.detectLosses(now)
	switch {
	case s.phase == fastRecovery:
		s.reduceWindow(float64(len(arrived)), advanced)
	case advanced:
		s.growWindow(float64(len(arrived)))
	}
}

// growWindow opens a window that has been put to use.
func (s *sender) growWindow(delivered float64) {
	switch {
	case s.window >= s.threshold:
		s.window += delivered / s.window
	case s.window < float64(2*s.mostUnsettled):
		s.window = min(s.window+delivered, s.threshold)
	}
}

// reduceWindow spreads the fall to the threshold over the acknowledgements of a recovery.
func (s *sender) reduceWindow(delivered float64, advanced bool) {
	s.delivered += delivered
	room := s.threshold - float64(s.inFlight)
	allowed := math.Ceil(s.delivered*s.threshold/s.firstWindow) - s.sent
	if room >= 0 {
		allowed = max(s.delivered-s.sent, delivered)
		if advanced {
			allowed++
		}
		allowed = min(allowed, room)
	}
	if s.sent == 0 {
		allowed = max(allowed, 1)
	}
	s.window = float64(s.inFlight) + max(allowed, 0)
}

// detectLosses gives up on the segments that a later one has overtaken for long enough.
func (s *sender) detectLosses(now time.Duration) {
	patience := s.leastRTT / 4
	if s.phase != open || s.selected >= reordering {
		patience = 0
	}
	for i := s.oldest; i < s.next; i++ {
		segment := &s.segments[i]
		if segment.state != inFlight {
			continue
		}
		if segment.last.number > s.newest.number {
			if s.selected == 0 && s.phase == open {
				break // Nothing is out of order.
			}
			continue
		}
		deadline := segment.last.time + s.newestRTT + patience
		if deadline <= now {
			s.move(i, lost)
		} else if s.alarm != detectLosses || deadline > s.due {
			s.alarm, s.due = detectLosses, deadline
		}
	}
	if s.lost > 0 && s.phase == open {
		s.beginRecovery(fastRecovery)
	}
}

func (s *sender) beginRecovery(p phase) {
	if s.phase == open {
		s.threshold = max(math.Floor(backOffFactor*s.window), 2)
	}
	s.phase, s.recoverTo = p, s.next
	s.firstWindow, s.delivered, s.sent = s.window, 0, 0
}

// expire handles the timer.
func (s *sender) expire(now time.Duration) {
	s.due = never
	switch s.alarm {
	case sendProbe:
		s.probing = true
	case detectLosses:
		s.setTimer(now)
		s.detectLosses(now)
		if s.phase == fastRecovery {
			s.reduceWindow(1, false)
		}
	case timeOut:
		s.beginRecovery(afterTimeout)
		for i := s.oldest; i < s.next; i++ {
			if s.segments[i].state == inFlight {
				s.move(i, lost)
			}
		}
		s.window, s.probing = 1, true
		s.timeouts++
	}
}

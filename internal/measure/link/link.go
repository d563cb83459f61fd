// Package link models what a network link adds to the cost of a key exchange or a handshake.
package link

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"
)

// The limits and defaults of a link.
const (
	DefaultMTU = 1500
	// DefaultHeaderBytes is the size of the IPv4 and TCP headers.
	DefaultHeaderBytes = 40
	// LinuxHeaderBytes adds TCP's timestamps, which Linux and Apple's systems send.
	LinuxHeaderBytes = 52
	// DefaultWindow is how many packets TCP sends before it waits for an
	// acknowledgement (RFC 6928). The number doubles with each round trip.
	DefaultWindow = 10

	maxMTU    = 1 << 20
	maxRTT    = time.Hour
	maxWindow = 1000
	maxLoss   = 0.3
)

// A Link carries packets at the same rate each way.
type Link struct {
	// Rate is zero for a link whose rate is no limit.
	Rate Rate          `json:"bits_per_second"`
	RTT  time.Duration `json:"rtt_ns"`
	// MTU is the size of the largest packet, with its HeaderBytes.
	MTU         int `json:"mtu"`
	HeaderBytes int `json:"header_bytes"`
	// Loss is the chance that a packet is lost, in either direction and whatever became of the others.
	Loss Share `json:"loss,omitzero"`
	// Window is the senders' first window in packets. Zero means DefaultWindow.
	Window int `json:"first_window,omitzero"`
}

// Check refuses a link that makes no sense.
func (l Link) Check() error {
	switch {
	case l.RTT < 0 || l.RTT > maxRTT:
		return fmt.Errorf("--rtt must be from 0 to %v", maxRTT)
	case l.HeaderBytes < 0:
		return errors.New("--header-bytes must not be negative")
	case l.MTU <= l.HeaderBytes || l.MTU > maxMTU:
		return fmt.Errorf("--mtu must be above the %d of --header-bytes, and at most %d", l.HeaderBytes, maxMTU)
	case l.Loss > maxLoss:
		return fmt.Errorf("--loss must be at most %v, and is %v", Share(maxLoss), l.Loss)
	case l.Window < 0 || l.Window > maxWindow:
		return fmt.Errorf("--window must be from 1 to %d packets", maxWindow)
	}
	return nil
}

// IsSlow reports whether the link adds any time.
func (l Link) IsSlow() bool { return l.Rate > 0 || l.RTT > 0 || l.Loss > 0 }

// FirstWindow returns how many packets are sent before the first acknowledgement.
func (l Link) FirstWindow() int { return cmp.Or(l.Window, DefaultWindow) }

// WindowBytes returns the size of the largest message that fits in the first window.
func (l Link) WindowBytes() int { return l.FirstWindow() * (l.MTU - l.HeaderBytes) }

// Packets returns how many packets a message takes.
func (l Link) Packets(messageBytes int) int {
	return int(math.Ceil(float64(messageBytes) / float64(l.MTU-l.HeaderBytes)))
}

// WireBytes returns the size of a message with the headers of its packets.
func (l Link) WireBytes(messageBytes int) float64 {
	return float64(messageBytes) + float64(l.Packets(messageBytes))*float64(l.HeaderBytes)
}

// Airtime returns the nanoseconds for which a message occupies the link.
func (l Link) Airtime(messageBytes int) float64 {
	if l.Rate == 0 {
		return 0
	}
	return 8e9 * l.WireBytes(messageBytes) / float64(l.Rate)
}

// Stalls returns the nanoseconds for which the sender of a message stands idle,
// on a new connection, because its window is used up and no acknowledgement has come.
func (l Link) Stalls(messageBytes int) (idle float64) {
	packet := l.Airtime(l.MTU - l.HeaderBytes)
	left := l.Packets(messageBytes)
	for window := l.FirstWindow(); left > window; window *= 2 {
		// The first packet's acknowledgement comes a round trip after it was sent.
		untilAcknowledged := packet + float64(l.RTT)
		idle += max(untilAcknowledged-float64(window)*packet, 0)
		left -= window
	}
	return idle
}

package bench

import "time"

// A Network says what a run of handshakes went through. Their times are those of
// the link and the server, and say little of the machine that the client ran on.
type Network struct {
	// Server is the address as it was given, and Protocol is "tls" or "keyrace".
	Server   string `json:"server"`
	Protocol string `json:"protocol"`
	// Link is what the client imitated on top of the real link, or nil.
	Link *ImitatedLink `json:"link"`
	// Chain is what a TLS server sent, its own certificate first.
	Chain []Certificate `json:"chain,omitempty"`
}

// An ImitatedLink is a slow link that a client imitates by waiting.
type ImitatedLink struct {
	// BitsPerSecond is nil if the rate is no limit.
	BitsPerSecond *float64      `json:"bits_per_second"`
	RTT           time.Duration `json:"rtt_ns"`
	// Loss is the share of the packets that are lost, from 0 to 1.
	Loss float64 `json:"loss"`
	// MTU is the size of the largest packet, with its HeaderBytes.
	MTU         int `json:"mtu"`
	HeaderBytes int `json:"header_bytes"`
	// FirstWindow is how many packets are sent before the first acknowledgement.
	FirstWindow int `json:"first_window"`
}

// A Certificate describes one of a chain.
type Certificate struct {
	Subject string `json:"subject"`
	Issuer  string `json:"issuer"`
	// Key is the scheme of its key, and SignedWith that of its issuer's. A scheme
	// that keyrace does not know is named by its OID.
	Key        string `json:"key"`
	SignedWith string `json:"signed_with"`
	// Bytes is its length in DER.
	Bytes int `json:"bytes"`
}

// WarnRoundTrip is the kind of a warning that a flight of a handshake outgrew TCP's first window.
const WarnRoundTrip WarningKind = "round-trip"

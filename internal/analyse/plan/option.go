package plan

import (
	"math"
	"slices"
	"time"

	"github.com/keyrace/keyrace/internal/measure/link"
)

// An Option is one group with one signature scheme. Where some sessions are resumed, its
// bytes, latencies and CPU times are those of the mix, and its other figures those of a full handshake.
type Option struct {
	Choice
	// Issuers has the schemes that sign the chain, and CertificateBytes the size of each certificate.
	Issuers          []string `json:"issuers"`
	CertificateBytes []int    `json:"certificate_bytes"`

	// Bytes is the sum of what the client and the server send, without TCP's or UDP's headers.
	Bytes       int `json:"bytes"`
	ClientBytes int `json:"client_bytes"`
	ServerBytes int `json:"server_bytes"`

	// RoundTrips includes TCP's own. ExtraRoundTrips is how many of them are due to size.
	RoundTrips      int `json:"round_trips"`
	ExtraRoundTrips int `json:"extra_round_trips"`
	// The server waits a round trip if its flight is over the limit.
	FlightBytes int `json:"flight_bytes"`
	LimitBytes  int `json:"limit_bytes"`
	// WindowNeeded is the first window, in packets, that holds every flight. CertificatesThatFit
	// is the most that the server could send within the limit, and may be 0.
	WindowNeeded        int `json:"window_needed"`
	CertificatesThatFit int `json:"certificates_that_fit"`

	// LatencyNS is the median from the client's first packet until it can send a request.
	LatencyNS float64 `json:"latency_ns"`
	P99NS     float64 `json:"p99_ns"`
	// FullLatencyNS is for a full handshake that loses nothing.
	FullLatencyNS float64 `json:"full_latency_ns"`

	// Cost is for Go's own code, and Keyrace for a program that keyrace go has built.
	Cost
	Keyrace Cost `json:"keyrace"`
}

// A Choice names a group, and the scheme of the server's key.
type Choice struct {
	Group     string `json:"group"`
	Signature string `json:"signature"`
}

// A Cost is the CPU time of one handshake.
type Cost struct {
	Sides
	// Cores is how many the server keeps busy with handshakes alone.
	Cores float64 `json:"cores"`
	// CPUEstimated is set if some code was not at hand. StandIns says what was timed in its place.
	CPUEstimated bool     `json:"cpu_estimated"`
	StandIns     []string `json:"stand_ins"`
}

// A model prices options.
type model struct {
	wire
	times  Times
	losses link.Sampler
}

func (m model) option(group string, c credentials) Option {
	full := m.handshake(group, c, false)
	d := m.dialogue(full)
	o := Option{
		Choice: Choice{group, c.signature()}, Issuers: append([]string{}, c.issuers()...), CertificateBytes: c.server.Sizes(),
		RoundTrips: d.RoundTrips(), FlightBytes: d.Bytes(1), LimitBytes: d.ReplyLimit(), WindowNeeded: d.LargestFlight(),
	}
	o.ExtraRoundTrips = o.RoundTrips - m.dialogue(transcript{hello: 1, reply: 1}).RoundTrips()
	for shorter := c; len(shorter.server) > 0; shorter.server = shorter.server[:len(shorter.server)-1] {
		if m.dialogue(m.handshake(group, shorter, false)).Bytes(1) <= o.LimitBytes {
			o.CertificatesThatFit = len(shorter.server)
			break
		}
	}
	var client, server float64
	for _, kind := range m.mix() {
		t := m.handshake(group, c, kind.resumed)
		d := m.dialogue(t)
		client += kind.share * float64(d.Bytes(0)+d.Bytes(2))
		server += kind.share * float64(d.Bytes(1)+t.afterwards)
	}
	o.ClientBytes, o.ServerBytes = int(math.Round(client)), int(math.Round(server))
	o.Bytes = o.ClientBytes + o.ServerBytes
	o.Cost, o.Keyrace = m.cost(group, c, false), m.cost(group, c, true)
	o.LatencyNS, o.P99NS = m.latency(group, c)
	o.FullLatencyNS = float64(m.timedDialogue(group, c, false).Lossless())
	return o
}

// A kind is the full handshakes or the resumed ones, with their share of all.
type kind struct {
	resumed bool
	share   float64
}

func (m model) mix() []kind {
	kinds := []kind{{false, 1 - float64(m.Resumed)}, {true, float64(m.Resumed)}}
	return where(kinds, func(k kind) bool { return k.share > 0 })
}

func (m model) cost(group string, c credentials, withKeyrace bool) Cost {
	cpu := meter{Times: m.times, withKeyrace: withKeyrace, standIns: []string{}}
	var cost Cost
	for _, kind := range m.mix() {
		sides, _ := cpu.handshake(group, c, kind.resumed, m.handshake(group, c, kind.resumed).total())
		cost.Server += kind.share * sides.Server
		cost.Client += kind.share * sides.Client
	}
	cost.Cores = cost.Server * m.Handshakes / 1e9
	cost.CPUEstimated, cost.StandIns = len(cpu.standIns) > 0, cpu.standIns
	return cost
}

// timedDialogue returns a handshake's flights, with the time that Go's own code takes to make them.
func (m model) timedDialogue(group string, c credentials, resumed bool) link.Dialogue {
	t := m.handshake(group, c, resumed)
	cpu := meter{Times: m.times}
	sides, late := cpu.handshake(group, c, resumed, t.total())
	// Nothing overlaps, so it does not matter that the client does some of its work before its hello.
	d := m.dialogue(t)
	d.Flights[1].Compute = time.Duration(sides.Server - late)
	d.Flights[2].Compute = time.Duration(sides.Client)
	return d
}

// latency simulates many handshakes of the service's mix.
func (m model) latency(group string, c credentials) (median, p99 float64) {
	runs := runsFor(m.timedDialogue(group, c, false))
	var all []time.Duration
	for _, kind := range m.mix() {
		n := int(math.Round(kind.share * float64(runs)))
		all = append(all, m.losses.Times(m.timedDialogue(group, c, kind.resumed), n)...)
	}
	slices.Sort(all)
	return float64(all[len(all)/2]), smoothP99(all)
}

// smoothP99 returns the mean of the sorted times from the 98.75th to the 99.25th percentile. Timers
// make the tail rise in steps of a second, and at a step a single percentile would jump from option to option.
func smoothP99(times []time.Duration) float64 {
	band := times[len(times)*9875/10000 : len(times)*9925/10000]
	excess := 0.0
	for _, took := range band {
		excess += float64(took - band[0])
	}
	return float64(band[0]) + excess/float64(len(band))
}

func (t transcript) total() int { return t.hello + t.reply + t.finish + t.afterwards }

// runsFor returns how many handshakes to simulate, so that a long one takes no longer than a short one.
func runsFor(d link.Dialogue) int {
	const packets, fewest, most = 50_000, 1000, 10_000
	return min(max(packets/d.Packets(), fewest), most)
}

package handshake

import (
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/link"
)

// network describes what the client's handshakes went through.
func (c *Client) network() *bench.Network {
	n := &bench.Network{Server: c.Address, Protocol: "keyrace", Link: c.Link.Record(), Chain: c.chain}
	if c.tls != nil {
		n.Protocol = "tls"
	}
	return n
}

// noteRoundTrips counts a row's round trips from its flights, and warns if one of them cost more.
func (c *Client) noteRoundTrips(results *bench.Results, row *bench.Result, flights []link.Flight) {
	dialogue := link.Dialogue{Link: c.Link, Transport: link.ConnectedTCP, Flights: flights}
	trips := dialogue.RoundTrips()
	row.Handshakes.RoundTrips = bench.Count(trips)
	if trips <= 1 {
		return
	}
	side, size := "server", flights[1].Bytes
	if flights[0].Bytes > size {
		side, size = "client", flights[0].Bytes
	}
	cost := "one more round trip"
	if trips > 2 {
		cost = fmt.Sprint(trips-1, " more round trips")
	}
	results.Warn(bench.WarnRoundTrip, fmt.Sprintf("%s: the %s's flight of %d bytes outgrows a first TCP window of %d packets (%d bytes), which costs %s.",
		row.Scheme, side, size, c.Link.FirstWindow(), c.Link.WindowBytes(), cost), row.ID)
}

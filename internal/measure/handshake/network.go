package handshake

import (
	"fmt"
	"strings"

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

// roundTrips returns how many the flights take on the client's link, once it is connected.
func (c *Client) roundTrips(flights []link.Flight) int {
	return link.Dialogue{Link: c.Link, Transport: link.ConnectedTCP, Flights: flights}.RoundTrips()
}

// warnOfRoundTrips names the rows in which a flight cost a round trip.
func (c *Client) warnOfRoundTrips(results *bench.Results) {
	var ids, costs []string
	for _, row := range results.Results {
		h := row.Handshakes
		if h.RoundTrips > 1 {
			ids = append(ids, row.ID)
			costs = append(costs, fmt.Sprintf("%s takes %d, with a flight of %d bytes", row.Scheme, h.RoundTrips, max(h.SentBytes, h.ReceivedBytes)))
		}
	}
	if ids != nil {
		results.Warn(bench.WarnRoundTrip, fmt.Sprintf("A flight that outgrows TCP's first window of %d packets (%d bytes) costs an extra round trip. "+
			"In place of one round trip, %s.", c.Link.FirstWindow(), c.Link.WindowBytes(), strings.Join(costs, "; ")), ids...)
	}
}

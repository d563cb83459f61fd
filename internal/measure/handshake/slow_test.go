package handshake

import (
	"context"
	"math"
	"net"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/choose"
	"github.com/keyrace/keyrace/internal/measure/link"
)

// shapingProxy returns the address of a slow way to target. It shares no code with
// package link: it passes on a few bytes at a time, each when it would have arrived.
func shapingProxy(t *testing.T, target string, bitsPerSecond int, oneWay time.Duration) string {
	relay := func(from, to net.Conn) {
		type piece struct {
			bytes []byte
			due   time.Time
		}
		pieces := make(chan piece, 1000)
		go func() {
			defer close(pieces)
			for free := time.Now(); ; {
				bytes := make([]byte, 8)
				n, err := from.Read(bytes)
				if err != nil {
					return
				} else if now := time.Now(); now.After(free) {
					free = now
				}
				free = free.Add(time.Duration(8*n) * time.Second / time.Duration(bitsPerSecond))
				pieces <- piece{bytes[:n], free.Add(oneWay)}
			}
		}()
		for p := range pieces {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.bytes)
		}
		to.Close()
	}
	return handleEach(t, func(near net.Conn) {
		if far, err := net.Dial("tcp", target); err == nil {
			go relay(near, far)
			relay(far, near)
		}
	})
}

// TestChoosePredictsASlowLink is decided by sleeping, not by the machine's speed.
func TestChoosePredictsASlowLink(t *testing.T) {
	if testing.Short() {
		t.Skip("this waits for a slow link")
	}
	slow := link.Link{Rate: 50e3, RTT: 100 * time.Millisecond, MTU: 1500, HeaderBytes: 40}
	times, err := bench.Run(context.Background(), own("ml-kem-768"), bench.Options{Time: time.Millisecond, Rounds: 5})
	if err != nil {
		t.Fatal(err)
	}
	advice, err := choose.Rank(times, choose.Need{Link: slow, Side: choose.Both, By: choose.Time, Slower: 1})
	if err != nil {
		t.Fatal(err)
	}
	imitated := newServer(t, own("ml-kem-768")).start(t)
	imitated.Link = slow
	for name, client := range map[string]*Client{
		"proxy": clientOf(shapingProxy(t, imitated.Address, 50e3, 50*time.Millisecond)), "imitation": imitated,
	} {
		// A pause can only add to the time, so it is tried again.
		best, predicted := math.Inf(1), advice.Ranking[0].TotalNS
		for try := 0; try < 4 && best > 1.15*predicted; try++ {
			best = min(best, client.mustRun(t, client.Exchanges(own("ml-kem-768")), once)[0].NS.Median)
		}
		t.Logf("%s: predicted %.0f ms, took %.0f ms", name, predicted/1e6, best/1e6)
		if math.Abs(predicted/best-1) > 0.15 {
			t.Fail()
		}
	}
}

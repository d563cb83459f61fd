package link

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const ms = time.Millisecond

func dialogue(transport Transport, sizes ...int) Dialogue {
	d := Dialogue{Link: Link{RTT: 100 * ms, MTU: 1500, HeaderBytes: LinuxHeaderBytes}, Transport: transport}
	for _, size := range sizes {
		d.Flights = append(d.Flights, Flight{Bytes: size})
	}
	return d
}

func TestRoundTrips(t *testing.T) {
	const segment, datagram = 1448, QUICDatagramBytes - QUICOverheadBytes
	for _, c := range []struct {
		transport                           Transport
		window, hello, reply, finish, trips int
	}{
		{TCP, 0, 300, 10 * segment, 64, 2},
		{TCP, 0, 300, 10*segment + 1, 64, 3},
		{TCP, 0, 1500, 30 * segment, 64, 3},
		{TCP, 0, 1500, 30*segment + 1, 64, 4},
		{TCP, 0, 1500, 70*segment + 1, 64, 5},
		{TCP, 30, 1500, 30 * segment, 64, 2},
		{TCP, 0, 1500, 2000, 10 * segment, 2},
		{TCP, 0, 1500, 2000, 10*segment + 1, 3},
		{ConnectedTCP, 0, 300, 2000, 0, 1},
		{ConnectedTCP, 0, 11 * segment, 11 * segment, 0, 3},
		{QUIC, 0, 300, 3 * datagram, 40, 1},
		{QUIC, 0, 300, 3*datagram + 1, 40, 2},
		{QUIC, 0, 1500, 6 * datagram, 40, 1},
		{QUIC, 30, 1500, 6*datagram + 1, 40, 2},
	} {
		d := dialogue(c.transport, c.hello, c.reply, c.finish)
		d.Link.Window = c.window
		if got := d.RoundTrips(); got != c.trips {
			t.Errorf("%+v: got %d", c, got)
		}
		d.Flights[0].Bytes, d.Flights[2].Bytes = min(c.hello, 1500), 0
		shortest := dialogue(c.transport, 1, 1, 0).RoundTrips()
		if fits := d.Bytes(1) <= d.ReplyLimit(); fits != (d.RoundTrips() == shortest) {
			t.Errorf("%+v: %d bytes, with a limit of %d", c, d.Bytes(1), d.ReplyLimit())
		}
	}
}

func TestLosslessTime(t *testing.T) {
	d := dialogue(ConnectedTCP, 1448, 3*1448, 64)
	d.Link.Rate = 12e6 // a millisecond a packet
	d.Flights[0].Compute, d.Flights[1].Compute, d.Flights[2].Compute = 10*ms, 20*ms, 40*ms
	if got := d.Lossless(); got != 174*ms {
		t.Errorf("got %v", got)
	}
	// A slow link must set off no timer, whose packets would add to the time.
	d = dialogue(ConnectedTCP, 1448, 40*1448, 0)
	d.Link.Rate = 12e3
	if got := d.Lossless(); got < 41100*ms || got > 41200*ms {
		t.Errorf("on a slow link, got %v", got)
	}
}

// Four packets matter: a lost SYN or SYN-ACK costs a second, and a lost hello or reply a probe's wait.
func TestTheCostOfOneLoss(t *testing.T) {
	d := dialogue(TCP, 300, 1000, 64)
	d.Link.Loss = 0.02
	const n = 20000
	shares := map[time.Duration]float64{}
	for _, took := range NewSampler(d.Link, TCP).Times(d, n) {
		shares[took.Truncate(50*ms)] += 1.0 / n
	}
	for took, want := range map[time.Duration]float64{200 * ms: 0.922, 500 * ms: 0.036, 1200 * ms: 0.037} {
		if math.Abs(shares[took]-want) > 0.006 {
			t.Errorf("%.3f of the dialogues take %v, want %.3f", shares[took], took, want)
		}
	}
}

// At this loss, 0.65 % of the dialogues take over two seconds.
func TestASmallSampleHasItsShareOfTheWorstLosses(t *testing.T) {
	d := dialogue(TCP, 1500, 21000, 64)
	d.Link.RTT, d.Link.Loss = 60*ms, 0.04
	sampler := NewSampler(d.Link, TCP)
	for n := 1000; n < 3000; n += 200 {
		times := slices.Sorted(slices.Values(sampler.Times(d, n)))
		if p99 := times[n*99/100]; p99 < 1300*ms || p99 > 1800*ms {
			t.Errorf("of %d, the p99 is %v", n, p99)
		}
	}
}

func TestEveryDialogueEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		transport := []Transport{TCP, ConnectedTCP, QUIC}[random.IntN(3)]
		d := dialogue(transport, 1+random.IntN(4000), 1+random.IntN(60000), random.IntN(30000))
		d.Link.Rate = []Rate{0, MinRate, 5500, 1e7}[random.IntN(4)]
		d.Link.RTT = []time.Duration{0, ms, 600 * ms, maxRTT}[random.IntN(4)]
		d.Link.Window = random.IntN(40)
		d.Link.Loss = Share(maxLoss * random.Float64())
		if got := d.Time(random.Uint64()); got < d.Link.RTT || got == never {
			t.Fatalf("%+v takes %v", d, got)
		}
	}
}

func FuzzShare(f *testing.F) {
	for text, want := range map[string]Share{"1%": 0.01, " 0,5 % ": 0.005, "0.25": 0.25, "100%": 1, "1": -1, "101%": -1, "-1%": -1, "NaN": -1, "": -1} {
		got := Share(-1)
		if err := got.Set(text); got != want || (err == nil) != (want >= 0) {
			f.Errorf("%q gives %v, %v", text, got, err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var s Share
		if s.Set(text) == nil && !(s >= 0 && s <= 1) {
			t.Errorf("%q gives %v", text, s)
		}
	})
}

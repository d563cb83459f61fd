package link

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

func TestRates(t *testing.T) {
	for text, want := range map[string]Rate{
		"5.5kbit": 5500, "5,5 kbit/s": 5500, "10Mbps": 1e7, "1GBIT": 1e9, "9600": 9600, "250k": 250e3, ".5mbit": 5e5,
		"": 0, "fast": 0, "-1kbit": 0, "0": 0, "10MB/s": 0, "9,600": 0, "NaN": 0, "99999gbit": 0,
	} {
		var got Rate
		if err := got.Set(text); got != want || (err == nil) != (want != 0) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestPacketsAirtimeAndStalls(t *testing.T) {
	l := Link{Rate: 12e6, RTT: 100 * time.Millisecond, MTU: 1500, HeaderBytes: 40} // a millisecond a packet
	for size, want := range map[int][3]float64{
		1460:      {1, 1e6, 0},
		1461:      {2, 1e6 * 1541 / 1500, 0},
		14600:     {10, 10e6, 0},
		11 * 1460: {11, 11e6, 91e6},
		31 * 1460: {31, 31e6, 91e6 + 81e6},
	} {
		if got := [3]float64{float64(l.Packets(size)), l.Airtime(size), l.Stalls(size)}; got != want {
			t.Errorf("%d bytes: got %v, want %v", size, got, want)
		}
	}
	l.Rate = 5500
	if l.Stalls(100_000) != 0 {
		t.Error("a slow link stalls, though its window never empties")
	}
}

func TestImitate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		go func() {
			_, _ = io.ReadFull(far, make([]byte, 960))
			_, _ = far.Write(make([]byte, 400))
			_, _ = far.Write(make([]byte, 60))
		}()
		var reported time.Duration
		l := Link{Rate: 8000, RTT: time.Second / 4, MTU: 1500, HeaderBytes: 40}
		conn, start := l.Imitate(t.Context(), near, func(d time.Duration) { reported += d }), time.Now()
		_, _ = conn.Write(make([]byte, 960))
		_, err := io.ReadFull(conn, make([]byte, 460))
		if got := time.Since(start); err != nil || got != 1750*time.Millisecond || reported != got {
			t.Errorf("took %v, reported %v: %v", got, reported, err)
		}
	})
}

func TestImitateLoss(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := Link{RTT: 100 * time.Millisecond, MTU: 1500, HeaderBytes: 40, Loss: 0.05}
		start, reported, delayed := time.Now(), time.Duration(0), 0
		for seed := range uint64(2000) {
			l.ImitateLoss(t.Context(), []Flight{{Bytes: 300}, {Bytes: 1000}, {}}, seed, func(d time.Duration) {
				reported += d
				if d > 0 {
					delayed++
				}
			})
		}
		// Either of two packets is lost in 9.75 % of the handshakes.
		if delayed < 150 || delayed > 240 || time.Since(start) != reported {
			t.Errorf("%d were delayed, by %v, of which %v was reported", delayed, time.Since(start), reported)
		}
	})
}

package render

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

func TestAWideRatioIsNoTie(t *testing.T) {
	r := fake.Results()
	fake.Row(r, "a", "keyrace", bench.OpExchange, 100)
	peer := fake.Row(r, "a", "go", bench.OpExchange, 100)
	peer.Samples = fake.Samples(func(round int) float64 { return []float64{50, 50, 104, 150, 150}[round%5] })
	peer.NS = bench.Summarize(peer.Samples)
	if got := ranked(r.Results).versus(peer); !strings.HasPrefix(got, "1.04x (0.50") {
		t.Errorf("the ratio reads %q", got)
	}
	if got := winner(r); !strings.Contains(got, "its lead over go is inconclusive: 1.04x (0.50") {
		t.Errorf("the winner reads %q", got)
	}
}

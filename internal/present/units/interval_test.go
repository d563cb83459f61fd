package units

import (
	"testing"

	"github.com/keyrace/keyrace/bench"
)

func estimate(low, value, high float64) bench.Estimate {
	return bench.Estimate{Value: value, Low: &low, High: &high}
}

func TestAWideOrLopsidedIntervalIsARange(t *testing.T) {
	slow := &bench.Result{Random: true, NS: &bench.Timing{Mean: 8e8, MeanLow: new(4e8), MeanHigh: new(1.6e9)}}
	metered := &bench.Result{Energy: &bench.Energy{Joules: 0.05, Low: new(0.001), High: new(2e9)}}
	for _, c := range []struct{ got, want string }{
		{Ratio(estimate(1.95, 2, 2.09)), "2.00x ±5%"},
		{Ratio(estimate(1.625, 2, 2.375)), "2.00x ±19%"},
		{Ratio(estimate(0.46, 1.04, 1.07)), "1.04x (0.460–1.07)"},
		{Ratio(estimate(1.98, 2, 2.3)), "2.00x (1.98–2.30)"},
		{Ratio(estimate(1.4, 2, 2.6)), "2.00x (1.40–2.60)"},
		{Ratio(bench.Estimate{Value: 2}), "2.00x ±?"},
		{Timing(slow), "~800 ms (400–1600)"},
		{Power(estimate(5, 10, 12)), "10.0 W (5.00–12.0)"},
		{Energy(metered), "50.0 mJ (1.00–2e+12)"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

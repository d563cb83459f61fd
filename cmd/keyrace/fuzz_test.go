package main

import (
	"math"
	"testing"

	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/race/lineup"
	"github.com/keyrace/keyrace/internal/testenv"
)

// FuzzFlags checks the values that we parse ourselves. One that is accepted must
// be in range, and read back as it is shown.
func FuzzFlags(f *testing.F) {
	for _, text := range []string{"5,5 kbit/s", "9,600", "10000gbit", " 2,5 %", "NaN%", "ML-KEM-*", "[a-", "Markdown"} {
		f.Add(text)
	}
	schemes := lineup.InProcess()
	testenv.Fuzz(f, func(t *testing.T, text string) {
		var rate, rateAgain link.Rate
		if rate.Set(text) == nil {
			if err := rateAgain.Set(rate.String()); err != nil || rate < link.MinRate || !near(float64(rate), float64(rateAgain)) {
				t.Errorf("the rate %v reads back as %v: %v", rate, rateAgain, err)
			}
		}
		var threshold, thresholdAgain percentFlag
		if threshold.Set(text) == nil {
			if err := thresholdAgain.Set(threshold.String()); err != nil || threshold < 0 || !near(float64(threshold), float64(thresholdAgain)) {
				t.Errorf("the percentFlag %v reads back as %v: %v", threshold, thresholdAgain, err)
			}
		}
		if matches, err := schemes.Schemes([]string{text}); (err == nil) == (len(matches) == 0) {
			t.Errorf("the pattern matches %d schemes: %v", len(matches), err)
		}
		if format, err := render.Named(text); (err == nil) == (format.Name == "") {
			t.Errorf("the format is %q: %v", format.Name, err)
		}
	})
}

// near allows for three significant digits.
func near(a, b float64) bool { return math.Abs(a-b) <= a/100+1e-300 }

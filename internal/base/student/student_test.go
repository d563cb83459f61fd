package student

import (
	"math"
	"testing"
)

func TestHalfWidthAgreesWithTheTableOfT(t *testing.T) {
	const standardError = 2
	for n, critical := range map[int]float64{2: 12.706, 6: 2.571, 31: 2.042} {
		got := HalfWidth(standardError, n)
		if math.Abs(got/standardError-critical) > 0.001 {
			t.Errorf("%d values: got %g, want %g", n, got, standardError*critical)
		}
	}
}

package render

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/choose"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

func TestAdviceNamesAnEstimateAndAMissingHybrid(t *testing.T) {
	r := fake.Results(fake.KEM("bare", bench.StatusStandard, 3, 1000))
	fake.Exchange(r, "bare", ours, 1e4, 2e4, 1e4)
	need := choose.Need{
		Level: 3, Side: choose.Both, By: choose.Energy, Watts: 2, Slower: 1,
		Link: link.Link{Rate: 1e9, MTU: 1500, HeaderBytes: 40},
	}
	s := Advice(testenv.Must(choose.Rank(r, need)))
	if !strings.Contains(s.Conclusion, "an estimated 80.0 µJ") {
		t.Errorf("the conclusion is %q", s.Conclusion)
	}
	if !strings.Contains(strings.Join(s.Remarks, " "), "A hybrid is safer") {
		t.Errorf("the remarks are %q", s.Remarks)
	}
}

package render

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/plan"
)

// cliffPlan has a chain that fits today, and that ML-DSA takes over the limit.
func cliffPlan() *plan.Plan {
	option := func(group, signature string, flight, trips int) plan.Option {
		return plan.Option{
			Choice: plan.Choice{Group: group, Signature: signature}, Bytes: flight + 1500, FlightBytes: flight, LimitBytes: 14480,
			RoundTrips: trips, ExtraRoundTrips: trips - 2, WindowNeeded: 11, CertificatesThatFit: 2,
			LatencyNS: 60e6 * float64(trips), FullLatencyNS: 190e6, Cost: plan.Cost{Cores: 1},
		}
	}
	p := &plan.Plan{Service: plan.Typical(), Chain: []bench.Certificate{{Key: "ecdsa-p256"}}, Options: []plan.Option{
		option("x25519", "ecdsa-p256", 1500, 2), option(plan.HybridGroup, "ecdsa-p256", 2600, 2),
		option(plan.HybridGroup, "ml-dsa-44", 15781, 3), option(plan.HybridGroup, "falcon-512", 7000, 2),
	}}
	p.Today, p.Recommended = p.Options[0], p.Options[1]
	return p
}

func planText(t *testing.T, p *plan.Plan, format string) string {
	t.Helper()
	var text strings.Builder
	if err := WritePlan(&text, p, format); err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func TestPlanAdvice(t *testing.T) {
	for want, change := range map[string]func(*plan.Plan){
		"3,000 to 4,100 bytes, with no more round trips":           func(*plan.Plan) {},
		"1,301 over the limit; a handshake then takes 180 ms":      func(*plan.Plan) {},
		"to 11 packets (initcwnd on Linux), or send only 2":        func(*plan.Plan) {},
		"only these cost no round trip: falcon-512.":               func(*plan.Plan) {},
		"a full handshake then takes 190 ms":                       func(p *plan.Plan) { p.Service.Resumed = 0.6 },
		"that saves 1,400 bytes":                                   func(p *plan.Plan) { p.NeedlessBytes = 1400 },
		"with 1 more round trip":                                   func(p *plan.Plan) { p.Recommended = p.Options[2] },
		"raise the clients' first window":                          func(p *plan.Plan) { p.Options[2].FlightBytes = 8000 },
		"To win the time back with ml-dsa-44, send only 2":         func(p *plan.Plan) { p.Service.QUIC = true },
		"While the issuers use rsa-2048, a quantum computer could": func(p *plan.Plan) { p.Service.Issuer = "rsa-2048" },
	} {
		p := cliffPlan()
		change(p)
		if got := planText(t, p, "table"); !strings.Contains(got, want) {
			t.Errorf("want %q in: %s", want, got)
		}
	}
}

func TestAPlanMarksEstimatesAndKeepsNamesAsText(t *testing.T) {
	p := cliffPlan()
	p.OwnChain, p.Host = true, "<img src=x>\x1b[2J"
	p.Options[2].Cost = plan.Cost{Cores: 7, CPUEstimated: true, StandIns: []string{"Something stood in."}}
	for _, format := range PlanFormats {
		got := planText(t, p, format)
		marked := strings.Contains(got, "~7.00") && strings.Contains(got, "Something stood in.")
		if !marked || strings.Contains(got, "\x1b") || format != "table" && strings.Contains(got, "<img") {
			t.Errorf("%s: %s", format, got)
		}
	}
}

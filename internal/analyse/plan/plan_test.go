package plan

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/measure/handshake"
	"github.com/keyrace/keyrace/internal/measure/tlsload"
	"github.com/keyrace/keyrace/internal/race/lineup"
	"github.com/keyrace/keyrace/internal/testenv"
)

const serverVariable = "KEYRACE_TEST_LOAD_SERVER"

func TestMain(m *testing.M) {
	if os.Getenv(serverVariable) == "" {
		os.Exit(m.Run())
	}
	if err := tlsload.Serve(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

func newLab(options bench.Options) Lab {
	server := exec.Command(os.Args[0])
	server.Env = append(os.Environ(), serverVariable+"=1")
	return Lab{Code: lineup.InProcess().Implementations, Server: server, Options: options}
}

// madeUpTimes has round figures, in which keyrace's code takes a tenth of Go's time.
func madeUpTimes() Times {
	t := Times{Handshakes: map[string]Sides{}, Ops: map[string]float64{}}
	for _, g := range handshake.Groups {
		t.Handshakes[g.Scheme] = Sides{300e3, 600e3}
	}
	delete(t.Handshakes, "ml-kem-1024")
	for _, op := range []string{"keygen", "encaps", "decaps", "sign", "verify"} {
		for scheme, ns := range map[string]float64{"x25519": 100e3, "ml-kem-768": 50e3, "ml-kem-1024": 80e3} {
			t.Ops[opKey(scheme, "go", op)], t.Ops[opKey(scheme, "keyrace", op)] = ns, ns/10
		}
		t.Ops[opKey("ecdsa-p256", "go", op)], t.Ops[opKey("ecdsa-p384", "go", op)] = 30e3, 200e3
		t.Ops[opKey("rsa-2048", "go", op)], t.Ops[opKey("ml-dsa-44", "keyrace", op)] = 1000e3, 40e3
	}
	return t
}

// priced makes a plan with real certificates, and measures nothing.
func priced(t *testing.T, s Service, times Times) *Plan {
	t.Helper()
	if s.Chain != nil && s.Certificates == Typical().Certificates {
		s.Certificates = len(s.Chain)
	}
	if err := s.Check(); err != nil {
		t.Fatal(err)
	}
	a := testenv.Must(newAuthority(s, lineup.InProcess().Implementations))
	defer a.close()
	return testenv.Must(testenv.Must(newDraft(t.Context(), s, a)).price(t.Context(), times))
}

func service(signatures ...string) Service {
	s := Typical()
	s.Signatures = signatures
	return s
}

func (p *Plan) option(group, signature string) Option {
	return p.Options[slices.IndexFunc(p.Options, func(o Option) bool { return o.Choice == Choice{group, signature} })]
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*want }

func TestTheCliff(t *testing.T) {
	s := service("ml-dsa-44")
	s.Certificates, s.Link.Rate, s.Link.RTT = 3, 10e6, 60*time.Millisecond
	p := priced(t, s, madeUpTimes())
	o := p.option(HybridGroup, "ml-dsa-44")
	if p.Recommended.Choice != (Choice{HybridGroup, "ecdsa-p256"}) || p.Recommended.RoundTrips != 2 || p.Recommended.Bytes-p.Today.Bytes != 1184+1088 {
		t.Errorf("today %+v, recommended %+v", p.Today, p.Recommended)
	}
	if o.RoundTrips != 3 || o.ExtraRoundTrips != 1 || o.WindowNeeded != 11 || o.CertificatesThatFit != 2 || !near(o.LatencyNS, 186e6, 0.02) || o.P99NS != o.LatencyNS {
		t.Errorf("got %+v", o)
	}
	for name, remedy := range map[string]func(*Service){
		"window": func(s *Service) { s.Link.Window = o.WindowNeeded },
		"fewer":  func(s *Service) { s.Certificates = o.CertificatesThatFit },
		"issuer": func(s *Service) { s.Issuer = "ECDSA P-384" },
	} {
		changed := s
		remedy(&changed)
		if got := priced(t, changed, madeUpTimes()).option(HybridGroup, "ml-dsa-44"); got.RoundTrips != 2 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	s.QUIC = true
	p = priced(t, s, madeUpTimes())
	if o := p.option(HybridGroup, "ml-dsa-44"); p.Today.LimitBytes != 3600 || o.LimitBytes != 7200 || p.Recommended.RoundTrips != 1 || o.RoundTrips != 2 || !p.AmplificationBinds() {
		t.Errorf("with QUIC, got %+v and %+v", p.Today, o)
	}
}

func TestCPU(t *testing.T) {
	s := service("rsa-2048", "ml-dsa-44")
	p := priced(t, s, madeUpTimes())
	estimate := goMLDSA["ml-dsa-44"]["sign"] * 150e3
	for _, c := range []struct {
		Choice
		goNS, keyraceNS float64
		estimated       bool
	}{
		{Choice{"x25519", "ecdsa-p256"}, 300e3, 210e3, false},
		{Choice{"ecdh-p256", "rsa-2048"}, 1270e3, 1270e3, false},
		{Choice{HybridGroup, "ml-dsa-44"}, 270e3 + estimate, 175e3, true},
		{Choice{"ml-kem-1024", "ecdsa-p256"}, 280e3, 208e3, true},
	} {
		o := p.option(c.Group, c.Signature)
		if !near(o.Server, c.goNS, 1e-9) || !near(o.Keyrace.Server, c.keyraceNS, 1e-9) || !near(o.Cores, c.goNS/1e6, 1e-9) ||
			o.CPUEstimated != c.estimated || (len(o.StandIns) > 0) != c.estimated {
			t.Errorf("%+v: got %+v, and with keyrace %+v", c, o.Cost, o.Keyrace)
		}
	}
	// Each side signs once and verifies twice more than in the timed handshake, or not at all in three of four.
	s.ClientCertificates, s.Resumed = 1, 0.75
	o := priced(t, s, madeUpTimes()).option("x25519", "rsa-2048")
	if !near(o.Server, 270e3+3000e3/4, 1e-9) || !near(o.Client, 510e3+4000e3/4, 1e-9) {
		t.Errorf("got %+v", o.Cost)
	}
}

func TestLossAndResumptionShapeTheLatency(t *testing.T) {
	s := service("ml-dsa-87")
	s.Groups, s.Link.Loss = []string{"x25519"}, 0.01
	full := priced(t, s, madeUpTimes()).option(HybridGroup, "ml-dsa-87")
	s.Resumed = 0.6
	mixed := priced(t, s, madeUpTimes()).option(HybridGroup, "ml-dsa-87")
	if !near(full.LatencyNS, 160e6, 0.05) || !near(full.P99NS, 1160e6, 0.02) || !near(mixed.LatencyNS, 102e6, 0.02) || mixed.RoundTrips != 3 ||
		!near(mixed.FullLatencyNS, full.LatencyNS, 0.01) {
		t.Errorf("got %+v, and with resumption %+v", full, mixed)
	}
}

func TestOwnChain(t *testing.T) {
	sent, root, err := chain.Sample("ecdsa-p521", 2)
	if err != nil {
		t.Fatal(err)
	}
	s := service("ml-dsa-44")
	s.Chain = testenv.Must(chain.FromDER(append(sent.Certificate, root.Raw)))
	p := priced(t, s, madeUpTimes())
	if o := p.option("x25519", "ecdsa-p521"); !p.OwnChain || p.NeedlessBytes != len(root.Raw)+5 || o.Bytes != p.Today.Bytes ||
		!slices.Equal(o.CertificateBytes, s.Chain.Sizes()) || len(p.WithGroup("x25519")) != 2 {
		t.Errorf("got %+v, with %d needless bytes", o, p.NeedlessBytes)
	}
}

func TestCheck(t *testing.T) {
	for want, spoil := range map[string]func(*Service){
		"--handshakes":          func(s *Service) { s.Handshakes = math.NaN() },
		"--certificates":        func(s *Service) { s.Certificates = 0 },
		"--client-certificates": func(s *Service) { s.ClientCertificates = -1 },
		"--loss":                func(s *Service) { s.Link.Loss = 0.9 },
		"--mtu":                 func(s *Service) { s.Link.MTU = 100 },
		"one scheme":            func(s *Service) { s.Issuer = "ml-dsa" },
		"unknown group":         func(s *Service) { s.Groups = []string{"x-wing"} },
		"unknown signature":     func(s *Service) { s.Signatures = []string{"["} },
	} {
		s := Typical()
		spoil(&s)
		if _, err := Make(context.Background(), s, Lab{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestMakeMeasuresWhatItPrices(t *testing.T) {
	s := service("ml-dsa-44")
	s.Groups, s.Issuer = []string{"MLKEM1024"}, "ed25519"
	p, err := Make(t.Context(), s, newLab(bench.Options{Time: time.Millisecond, Rounds: 1}))
	if err != nil {
		t.Fatal(err)
	}
	_, goHasMLDSA := chain.GoCode("ml-dsa-44")
	for _, o := range p.Options {
		needsGo127 := o.Signature == "ml-dsa-44" || o.Group == "ml-kem-1024"
		if !(o.Server > 0 && o.Client > 0 && o.Keyrace.Server > 0) || o.CPUEstimated != (needsGo127 && !goHasMLDSA) || o.Issuers[0] != "ed25519" {
			t.Errorf("got %+v", o)
		}
	}
	if len(p.Options) != 6 || p.Today.Issuers[0] != "ecdsa-p256" || p.Measured.Ops["ed25519/go/verify"] == 0 {
		t.Errorf("got %d options, %+v and %+v", len(p.Options), p.Today, p.Measured)
	}
}

package external

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/race/child"
)

// FuzzGreeting checks that what a program says of itself cannot reach into another row's id or label.
func FuzzGreeting(f *testing.F) {
	f.Add("impl=node version=v20 schemes=x25519,ed25519 warmup=200")
	f.Add("impl=a/b schemes=, kind=kem public=1e99 ops=encaps-parsed")
	f.Fuzz(func(t *testing.T, reply string) {
		fields, err := child.ParseFields(strings.Fields(reply))
		if err != nil {
			return
		}
		g, err := parseGreeting(fields)
		names := g.Impl + strings.Join(g.Schemes, "")
		if err == nil && (g.Impl == "" || strings.ContainsAny(names, " /") || g.warmUp < minWarmUp || g.warmUp > maxWarmUp) {
			t.Errorf("the greeting is %+v", g)
		}
		offer, err := parseOffer("name", fields)
		if s := offer.Scheme; err == nil && min(s.PublicBytes, s.PrivateBytes, s.CiphertextBytes, s.SharedBytes, s.SignatureBytes) < 0 {
			t.Errorf("the offer is %+v", offer)
		}
	})
}

package catalog

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/peer"
)

func TestEveryEntryHasItsFacts(t *testing.T) {
	name := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	seen := map[string]bool{}
	for _, e := range Entries() {
		if !name.MatchString(e.Name) || seen[e.Name] || e.Family == "" || e.Source == "" || !slices.Contains(statusOrder, e.Status) {
			t.Errorf("%s: its name, family, source or status is wrong", e.Name)
		}
		seen[e.Name] = true
		if e.Kind != bench.KindArithmetic && (e.PublicBytes == 0 || e.PrivateBytes == 0 || e.CiphertextBytes+e.SignatureBytes == 0) {
			t.Errorf("%s lacks a size", e.Name)
		}
		if e.Status == bench.StatusStandard && (e.NISTLevel == 0 || e.ClassicalBits == 0) {
			t.Errorf("%s lacks its security", e.Name)
		}
	}
	for _, name := range DefaultRace {
		if !seen[name] {
			t.Errorf("the default race has the unknown scheme %s", name)
		}
	}
}

// quickImplementations leaves out the schemes whose keys take long to find.
func quickImplementations() []bench.Implementation {
	return slices.DeleteFunc(append(OwnImplementations(), peer.Implementations(Schemes())...), func(impl bench.Implementation) bool {
		slow := slices.Contains(impl.Scheme.RandomOps, bench.OpKeygen) && impl.Scheme.PublicBytes > 128
		if impl.Scheme.Family == "slh-dsa" { // Its sets share their code, and most take long to sign.
			slow = !strings.HasSuffix(impl.Scheme.Name, "-128f")
		}
		return slow || impl.Scheme.Kind == bench.KindArithmetic || testing.Short() && impl.Scheme.Family != "ml-kem"
	})
}

func TestSizesAreThoseOfRealMessages(t *testing.T) {
	for _, impl := range quickImplementations() {
		if impl.KEM == nil || impl.Dialect != "" {
			continue
		}
		holder, counterpart := impl.KEM(), impl.KEM()
		public, err := holder.GenerateKey()
		if err != nil {
			t.Fatal(err)
		}
		shared, ciphertext, err := counterpart.Encapsulate(public)
		s := impl.Scheme
		got := []bench.Count{bench.Count(len(public)), bench.Count(len(ciphertext)), bench.Count(len(shared))}
		if want := []bench.Count{s.PublicBytes, s.CiphertextBytes, s.SharedBytes}; err != nil || !slices.Equal(got, want) {
			t.Errorf("%s by %s: sizes %v, want %v; error %v", s.Name, impl.Name, got, want, err)
		}
		if impl.Name != Ours {
			continue
		}
		for _, wrong := range [][]byte{nil, {1}, append(bytes.Clone(public), 0)} {
			if _, _, err := counterpart.Encapsulate(wrong); err == nil {
				t.Errorf("%s accepts a public key of %d bytes", s.Name, len(wrong))
			}
		}
		for _, wrong := range [][]byte{nil, {1}, append(bytes.Clone(ciphertext), 0)} {
			if _, err := holder.Decapsulate(wrong); err == nil {
				t.Errorf("%s accepts a ciphertext of %d bytes", s.Name, len(wrong))
			}
		}
	}
}

// TestEveryOpRuns races everything briefly, which checks each implementation
// against the others of its scheme.
func TestEveryOpRuns(t *testing.T) {
	impls := quickImplementations()
	for i := range impls {
		impls[i].Race = bench.NewTimer(impls[i], nil).Ops()
	}
	// On this clock every call seems slow, so each is made as few times as can be.
	var now time.Time
	clock := func() time.Time {
		now = now.Add(time.Second)
		return now
	}
	results, err := bench.Run(context.Background(), impls, bench.Options{Rounds: 1, Time: time.Second, Clock: clock})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range results.Failed() {
		t.Errorf("%s: %s", row.ID, row.Error)
	}
}

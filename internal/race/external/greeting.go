package external

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/lazy"
	"github.com/keyrace/keyrace/internal/race/child"
)

const (
	maxSchemes = 1000
	// The shortest warm-up is long enough to show whether a program's clocks are sound.
	minWarmUp, defaultWarmUp, maxWarmUp = 20 * time.Millisecond, 100 * time.Millisecond, time.Minute
)

// Names and versions become parts of rows' ids and labels. Without spaces, slashes or
// letters from outside ASCII, none can pass for another's.
var (
	validName    = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9._+-]{0,63}$`)
	validVersion = lazy.Regexp(`^[!-~]{0,100}$`)
)

const nameRule = "up to 64 letters, digits and . _ + -"

// A Greeting is what a program says of itself.
type Greeting struct {
	// Impl is in lower case.
	Impl, Version string
	// Schemes are spelt as the program spells them.
	Schemes []string

	warmUp time.Duration
}

func parseGreeting(fields child.Fields) (Greeting, error) {
	g := Greeting{Impl: strings.ToLower(fields["impl"]), Version: fields["version"], warmUp: defaultWarmUp}
	if !validName().MatchString(fields["impl"]) {
		return Greeting{}, fmt.Errorf("its reply to hello needs impl=NAME, with %s, but has %.70q", nameRule, fields["impl"])
	}
	if !validVersion().MatchString(g.Version) {
		return Greeting{}, errors.New("its version must have up to 100 printable ASCII characters")
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(fields["schemes"], ","), ",") {
		if !validName().MatchString(name) {
			return Greeting{}, fmt.Errorf("its reply to hello needs schemes=NAME,NAME, each with %s, but has %.70q", nameRule, name)
		}
		if len(g.Schemes) == maxSchemes {
			return Greeting{}, fmt.Errorf("it has over %d schemes", maxSchemes)
		}
		g.Schemes = append(g.Schemes, name)
	}
	numbers, err := fields.Numbers("warmup")
	if err != nil {
		return Greeting{}, err
	}
	if milliseconds, given := numbers["warmup"]; given {
		if milliseconds > maxWarmUp.Milliseconds() {
			return Greeting{}, fmt.Errorf("its warmup, which is in milliseconds, is over the limit of %d", maxWarmUp.Milliseconds())
		}
		g.warmUp = max(time.Duration(milliseconds)*time.Millisecond, minWarmUp)
	}
	return g, nil
}

// An Offer is one of a program's schemes.
type Offer struct {
	// Scheme has only its name, in lower case, unless the program has described it.
	Scheme bench.Scheme

	name        string
	optionalOps []string
}

// maxSize keeps a size within an int on any system.
const maxSize = 1 << 30

var kinds = []bench.Kind{bench.KindKEM, bench.KindEncryption, bench.KindSignature}

func parseOffer(name string, fields child.Fields) (Offer, error) {
	offer := Offer{Scheme: bench.Scheme{Name: strings.ToLower(name)}, name: name}
	for _, op := range []string{bench.OpEncapsParsed, bench.OpDecapsStored} {
		if slices.Contains(strings.Split(fields["ops"], ","), op) {
			offer.optionalOps = append(offer.optionalOps, op)
		}
	}
	kind := bench.Kind(fields["kind"])
	if kind == "" {
		return offer, nil
	}
	if !slices.Contains(kinds, kind) {
		return Offer{}, fmt.Errorf("its kind is %.20q, which is none of %v", kind, kinds)
	}
	sizes, err := fields.Numbers("public", "private", "ciphertext", "shared", "signature")
	if err != nil {
		return Offer{}, err
	}
	for what, size := range sizes {
		if size > maxSize {
			return Offer{}, fmt.Errorf("its size %s=%d is over the limit of %d", what, size, maxSize)
		}
	}
	s := &offer.Scheme
	s.Kind, s.Source = kind, "the program's own description"
	s.PublicBytes, s.PrivateBytes = bench.Count(sizes["public"]), bench.Count(sizes["private"])
	s.CiphertextBytes, s.SharedBytes = bench.Count(sizes["ciphertext"]), bench.Count(sizes["shared"])
	s.SignatureBytes = bench.Count(sizes["signature"])
	return offer, nil
}

package bench_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
)

// A sizedSigner takes 5 µs for a key and 10 ns for each byte that it signs, up to 2000 bytes.
type sizedSigner struct{ clock *fakeClock }

func (s sizedSigner) GenerateKey() ([]byte, error) {
	s.clock.spend(5 * time.Microsecond)
	return []byte{1}, nil
}

func (s sizedSigner) Sign(message []byte) ([]byte, error) {
	if len(message) > 2000 {
		return nil, errors.New("too long")
	}
	s.clock.spend(10 * time.Duration(len(message)))
	return message, nil
}

func (s sizedSigner) Verify(_, message, signature []byte) error {
	s.clock.spend(time.Microsecond)
	if !bytes.Equal(message, signature) {
		return errors.New("forged")
	}
	return nil
}

func (c *fakeClock) sizedSigner() bench.Implementation {
	return bench.Implementation{
		Scheme: bench.Scheme{Name: "s", Kind: bench.KindSignature}, Name: "a",
		Signer: func() bench.Signer { return sizedSigner{c} },
	}
}

func TestEachLengthOfMessageHasItsOwnRows(t *testing.T) {
	clock := new(fakeClock)
	options := bench.Options{Time: time.Millisecond, Rounds: 6, MessageBytes: []int{1000, 32, 3000, 1000}}
	results := clock.race(t, options, clock.sizedSigner())
	if len(results.Results) != 10 {
		t.Errorf("got %d rows, want keygen once and three ops on three lengths", len(results.Results))
	}
	for id, want := range map[string]struct {
		bytes bench.Count
		ns    float64
	}{
		"s/a/keygen": {0, 5000}, "s/a/sign": {32, 320}, "s/a/keygen-sign": {32, 5320},
		"s/a/sign/message=1000": {1000, 10000}, "s/a/keygen-sign/message=1000": {1000, 15000},
	} {
		row := find(t, results, id)
		if row.MessageBytes != want.bytes || row.NS == nil || row.NS.Median != want.ns {
			t.Errorf("%s: %d bytes in %+v, want %v", id, row.MessageBytes, row.NS, want)
		}
	}
	failed := results.Failed()
	if len(failed) != 3 || slices.ContainsFunc(failed, func(row *bench.Result) bool { return row.MessageBytes != 3000 }) {
		t.Errorf("%d rows failed, want only the three whose message is too long", len(failed))
	}
}

func TestATimerWithOneLengthIsNotLabelledWithAnother(t *testing.T) {
	clock := new(fakeClock)
	impl := clock.sizedSigner()
	impl.Timer = bench.NewTimer(impl, clock.now)
	options := bench.Options{Time: time.Millisecond, Rounds: 6, Ops: []string{bench.OpSign}, MessageBytes: []int{1000}}
	row := find(t, clock.race(t, options, impl), "s/a/sign/message=1000")
	if row.Error == "" || row.NS != nil {
		t.Errorf("the row has %+v and no error", row.NS)
	}
}

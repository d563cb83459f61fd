package link

import (
	"fmt"

	"github.com/keyrace/keyrace/bench"
)

// Record returns the link as a results file has it, or nil if it adds no time.
func (l Link) Record() *bench.ImitatedLink {
	if !l.IsSlow() {
		return nil
	}
	record := &bench.ImitatedLink{RTT: l.RTT, Loss: float64(l.Loss), MTU: l.MTU, HeaderBytes: l.HeaderBytes, FirstWindow: l.FirstWindow()}
	if l.Rate > 0 {
		record.BitsPerSecond = new(float64(l.Rate))
	}
	return record
}

// Imitated returns the link that a results file records.
func Imitated(record *bench.ImitatedLink) Link {
	l := Link{RTT: record.RTT, Loss: Share(record.Loss), MTU: record.MTU, HeaderBytes: record.HeaderBytes, Window: record.FirstWindow}
	if record.BitsPerSecond != nil {
		l.Rate = Rate(*record.BitsPerSecond)
	}
	return l
}

// String gives the link's rate, round trip and loss.
func (l Link) String() string {
	rate, loss := "any rate", "no"
	if l.Rate > 0 {
		rate = l.Rate.String()
	}
	if l.Loss > 0 {
		loss = l.Loss.String()
	}
	return fmt.Sprintf("%s, a round trip of %v and %s loss", rate, l.RTT, loss)
}

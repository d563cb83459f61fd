// Package kex2018 repeats a 2018 comparison of post-quantum and classical key exchanges.
package kex2018

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study"
)

// Study is kex-2018.
var Study = study.Study{
	Name:    "kex-2018",
	Title:   "Post-quantum against classical key exchange",
	Source:  "Proceedings of StuCoSReC 2018, the 5th Student Computer Science Research Conference, page 61",
	Machine: "a Core i7-5500U with Windows 10, running liboqs and Crypto++ 7.0.0",
	PerOp:   2 * time.Second,
	Paper:   &study.Protocol{Loop: 30 * time.Second, Repeats: 11, Loops: 4 * 11},
	Pick:    pick,
	Measure: measureMessages,
	Judge:   judge,
	Draw:    draw,
}

func pick(impl bench.Implementation) []string {
	isOurs := impl.Name == catalog.Ours
	for _, s := range schemes {
		isWanted := impl.Variant == ""
		if !isOurs {
			// OpenSSL takes seconds to find a group for dh-1024, which leaves too few slices for an interval.
			isWanted = s.group != forScale && s.name != "dh-1024"
		}
		if s.name == impl.Scheme.Name && isWanted {
			return []string{s.op()}
		}
	}
	return nil
}

func judge(r *bench.Results) ([]bench.Table, []bench.Claim) {
	return []bench.Table{timesTable(r), bytesTable(r), bitsTable(r)}, claims(r)
}

// op returns what the paper calls one run. For RSA that is making a key and
// validating it, both of which keygen does.
func (s scheme) op() string {
	if strings.HasPrefix(s.name, "rsa-") {
		return bench.OpKeygen
	}
	return bench.OpExchange
}

func (s scheme) row(r *bench.Results) *bench.Result {
	return study.Query{Scheme: s.name, Op: s.op()}.Find(r)
}

// otherRow returns the fastest row of any library but keyrace, or nil.
func (s scheme) otherRow(r *bench.Results) (fastest *bench.Result) {
	for _, row := range r.Results {
		isOther := row.Impl != catalog.Ours && row.NS != nil && row.Threads == 1
		if isOther && row.Scheme == s.name && row.Op == s.op() && study.ByTime(row, fastest) < 0 {
			fastest = row
		}
	}
	return fastest
}

// measureMessages runs one exchange of each scheme, and gives its rows the lengths
// of the messages.
func measureMessages(ctx context.Context, r *bench.Results) {
	for _, impl := range catalog.OwnImplementations() {
		var rows []*bench.Result
		for _, row := range r.Results {
			if row.Scheme == impl.Scheme.Name && row.Impl == impl.Name && row.Variant == impl.Variant {
				rows = append(rows, row)
			}
		}
		if len(rows) == 0 || impl.KEM == nil || ctx.Err() != nil {
			continue
		}
		messages, err := exchangeOnce(impl)
		if err != nil {
			r.Warn(bench.WarnOther, fmt.Sprintf("the messages of %s were not measured: %v", impl.Scheme.Name, err), study.IDs(rows...)...)
			continue
		}
		for _, row := range rows {
			row.Messages = new(messages)
		}
	}
}

func exchangeOnce(impl bench.Implementation) (bench.Messages, error) {
	public, err := impl.KEM().GenerateKey()
	if err != nil {
		return bench.Messages{}, err
	}
	_, ciphertext, err := impl.KEM().Encapsulate(public)
	if err != nil {
		return bench.Messages{}, err
	}
	return bench.Messages{PublicBytes: bench.Count(len(public)), CiphertextBytes: bench.Count(len(ciphertext))}, nil
}

// messageBytes returns the lengths that were measured, or zeros.
func (s scheme) messageBytes(r *bench.Results) counts {
	for _, row := range r.Results {
		if row.Scheme == s.name && row.Messages != nil {
			return counts{row.Messages.PublicBytes, row.Messages.CiphertextBytes}
		}
	}
	return counts{}
}

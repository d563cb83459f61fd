package render

import (
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/version"
)

// ours is the impl name of keyrace's own code.
const ours = version.Name

// A speedup is how many times as fast as another row one of keyrace's is.
type speedup struct {
	ours, other *bench.Result
	ratio       bench.Estimate
}

func speedupScheme(s speedup) string { return s.ours.Scheme }

// levelSpeedups compares each level of keyrace's kernels with its generic Go.
func levelSpeedups(r *bench.Results) []speedup {
	var list []speedup
	for _, rows := range groupBy(timed(r), byScheme) {
		own, _ := ownAndPeers(rows)
		generic := slices.IndexFunc(own, func(row *bench.Result) bool { return row.ISA == "generic" })
		if generic < 0 {
			continue
		}
		for i, row := range own {
			if i != generic {
				list = appendSpeedup(list, row, own[generic])
			}
		}
	}
	return list
}

// peerSpeedups compares keyrace's fastest level with each other library. Within a
// scheme, the fastest library comes first.
func peerSpeedups(r *bench.Results) []speedup {
	var list []speedup
	for _, rows := range groupBy(timed(r), byScheme) {
		own, peers := ownAndPeers(rows)
		if len(own) == 0 {
			continue
		}
		for _, peer := range peers {
			list = appendSpeedup(list, own[0], peer)
		}
	}
	return list
}

// ownAndPeers splits the rows of one scheme's main op, each part with the fastest
// first. It leaves out keyrace's variants.
func ownAndPeers(rows []*bench.Result) (own, peers []*bench.Result) {
	for _, row := range ranked(withOp(rows, mainOp(rows))) {
		switch {
		case row.Impl != ours:
			peers = append(peers, row)
		case row.Variant == "":
			own = append(own, row)
		}
	}
	return own, peers
}

// appendSpeedup adds a speedup, if the two rows can be compared.
func appendSpeedup(list []speedup, own, other *bench.Result) []speedup {
	ratio, ok := bench.Compare(other, own)
	if !ok {
		return list
	}
	return append(list, speedup{ours: own, other: other, ratio: ratio})
}

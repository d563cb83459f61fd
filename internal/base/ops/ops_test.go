package ops_test

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
)

func TestDefaultOpsOfEachKind(t *testing.T) {
	for kind, want := range map[bench.Kind]string{
		bench.KindKEM:        "decaps encaps exchange keygen",
		bench.KindEncryption: "decrypt encrypt exchange keygen",
		bench.KindSignature:  "exchange keygen keygen-sign sign verify",
		bench.KindArithmetic: "decaps decrypt encaps encrypt exchange keygen keygen-sign sign verify",
	} {
		var timed []string
		for _, op := range ops.Standard() {
			if ops.ByDefault(kind, op) {
				timed = append(timed, op)
			}
		}
		if got := strings.Join(timed, " "); got != want {
			t.Errorf("%s: got %q, want %q", kind, got, want)
		}
	}
}

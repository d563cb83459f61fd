package verify

import (
	"context"

	"github.com/keyrace/keyrace/internal/race/submission"
)

// A Digest is the hash of a submission's first known answer.
type Digest struct {
	Name string
	// Published is empty unless the submission's META.yml has a digest.
	Computed, Published string
	// Err is why none could be computed.
	Err error
}

// DigestOf runs a submission for its first known answer.
func DigestOf(ctx context.Context, program *submission.Program) Digest {
	computed, err := program.Digest(ctx)
	name := program.Label() + " (" + program.Scheme().Name + ")"
	return Digest{Name: name, Computed: computed, Published: program.PublishedDigest(), Err: err}
}

// Failed reports whether the digest is missing, or differs from the published one.
func (d Digest) Failed() bool { return d.Err != nil || d.Published != "" && d.Computed != d.Published }

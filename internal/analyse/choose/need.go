// Package choose ranks key exchanges or signatures for one side of a link, by adding
// the cost of their bytes to the cost of computing.
package choose

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/measure/link"
)

// A Side says whose computing counts. As in TLS, the client makes the key pair
// and decapsulates, and the server encapsulates. A signature has a signer and a verifier.
type Side string

// A Cost is what schemes are ranked by.
type Cost string

// The sides and the costs.
const (
	Client Side = "client"
	Server Side = "server"
	Both   Side = "both"

	Signer   Side = "signer"
	Verifier Side = "verifier"

	Time   Cost = "time"
	Energy Cost = "energy"
	Bytes  Cost = "bytes"
)

// Sides lists those of both kinds.
var Sides = []Side{Client, Server, Both, Signer, Verifier}

var sideOps = map[bench.Kind]map[Side][]string{
	bench.KindKEM: {
		Client: {bench.OpKeygen, bench.OpDecaps},
		Server: {bench.OpEncaps},
		Both:   ops.Steps(bench.KindKEM),
	},
	bench.KindSignature: {
		Signer:   {bench.OpSign},
		Verifier: {bench.OpVerify},
		Both:     {bench.OpSign, bench.OpVerify},
	},
}

// DefaultLevel is the level asked for unless the user names another.
const DefaultLevel = 3

// A Need is the user's situation.
type Need struct {
	// Kind is [bench.KindKEM] or [bench.KindSignature]. [Need.Settle] fills it in.
	Kind bench.Kind `json:"kind"`
	// MessageBytes is the length of what is signed.
	MessageBytes int `json:"message_bytes,omitzero"`
	// Level is the least NIST level, or 0 for any.
	Level int `json:"level"`
	// Classical admits schemes that a quantum computer would break.
	Classical bool `json:"classical"`
	// Bare ranks post-quantum schemes that are not hybrids even where a hybrid would do.
	Bare bool `json:"bare"`
	// Unchecked admits foreign code that no Go code of this program has agreed with.
	Unchecked bool      `json:"unchecked"`
	Link      link.Link `json:"link"`
	Side      Side      `json:"side"`
	By        Cost      `json:"by"`
	// Slower scales the computing to another device.
	Slower float64 `json:"slower"`
	// Watts, if not zero, is the power assumed while computing, where no meter measured it.
	Watts float64 `json:"watts,omitzero"`
	// JoulesPerByte, if not zero, is the cost of each byte sent or received.
	JoulesPerByte float64 `json:"joules_per_byte,omitzero"`
}

// Check refuses a need that makes no sense.
func (n Need) Check() error {
	const limit = 1e9
	inRange := func(x float64) bool { return x >= 0 && x <= limit && !math.IsNaN(x) }
	switch {
	case n.Level < 0 || n.Level > 5:
		return errors.New("--level must be from 1 to 5, or 0 for any")
	case !inRange(n.Slower) || n.Slower == 0:
		return errors.New("--slower must be above zero, such as 100")
	case !inRange(n.Watts) || !inRange(n.JoulesPerByte):
		return errors.New("--watts and --joules-per-byte must be from 0 to 1e9")
	}
	return n.Link.Check()
}

// Ops returns the ops whose cost counts.
func (n Need) Ops() []string {
	return sideOps[cmp.Or(n.Kind, bench.KindKEM)][n.Side]
}

// ForSignatures reports whether signatures are ranked, and not key exchanges.
func (n Need) ForSignatures() bool { return n.Kind == bench.KindSignature }

// covers reports whether a scheme can do the job. RSA can do both.
func (n Need) covers(s bench.Scheme) bool {
	if n.ForSignatures() {
		return s.Kind == bench.KindSignature || s.SignatureBytes != 0
	}
	return s.Kind == bench.KindKEM || s.CiphertextBytes != 0
}

// WantsHybrid reports whether hybrids are preferred. A user who accepts a classical
// scheme alone has no need of one, and no signature is a hybrid.
func (n Need) WantsHybrid() bool { return !n.Bare && !n.Classical && !n.ForSignatures() }

// levelBits[n] is the key length of the strongest AES that NIST level n matches.
var levelBits = []bench.Count{0, 128, 128, 192, 192, 256}

// Objection says why a scheme cannot be recommended, or returns "" if it can.
func (n Need) Objection(s bench.Scheme) string {
	switch s.Status {
	case bench.StatusStandard, bench.StatusCandidate:
		if s.NISTLevel == 0 && n.Level > 0 {
			return "level unknown"
		}
		if int(s.NISTLevel) < n.Level {
			return fmt.Sprint("below level ", n.Level)
		}
	case bench.StatusClassical:
		if !n.Classical {
			return "classical; add --classical if quantum attacks do not matter"
		}
		if s.ClassicalBits < levelBits[n.Level] {
			return fmt.Sprintf("under the %d bits of level %d", levelBits[n.Level], n.Level)
		}
	default:
		return cmp.Or(string(s.Status), "status unknown")
	}
	if s.PublicBytes <= 0 || n.answerBytes(s) <= 0 {
		return "sizes unknown"
	}
	return ""
}

// answerBytes is the size of what goes with a public key: a ciphertext or a signature.
func (n Need) answerBytes(s bench.Scheme) bench.Count {
	if n.ForSignatures() {
		return s.SignatureBytes
	}
	return s.CiphertextBytes
}

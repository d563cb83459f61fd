// Package ops defines the standard ops, and which kind of scheme has which.
// Package bench exports the names. A kind is given as a bench.Kind, which this
// package cannot name because bench imports it.
package ops

import "slices"

// The names of the standard ops.
const (
	Keygen       = "keygen"
	Encaps       = "encaps"
	EncapsParsed = "encaps-parsed"
	Decaps       = "decaps"
	DecapsStored = "decaps-stored"
	Exchange     = "exchange"
	Encrypt      = "encrypt"
	Decrypt      = "decrypt"
	Sign         = "sign"
	Verify       = "verify"
	KeygenSign   = "keygen-sign"
)

// A kindOps lists the ops of one kind of scheme.
type kindOps struct {
	kind string
	// steps are the three steps, in the order in which they run.
	steps []string
	// joined, if set, runs the first two steps as one op, so that no work hides between them.
	joined string
	// optional ops are timed only if the user names them.
	optional []string
	// headline is the op by which a scheme is ranked.
	headline string
	// takesMessage is set if the steps after key generation work on a message.
	takesMessage bool
}

var kinds = []kindOps{
	{kind: "kem", steps: []string{Keygen, Encaps, Decaps}, optional: []string{EncapsParsed, DecapsStored}, headline: Exchange},
	{kind: "signature", steps: []string{Keygen, Sign, Verify}, joined: KeygenSign, headline: Sign, takesMessage: true},
	{kind: "encryption", steps: []string{Keygen, Encrypt, Decrypt}, headline: Encrypt, takesMessage: true},
}

// usual returns the steps, and the op that joins two of them.
func (k kindOps) usual() []string {
	if k.joined == "" {
		return k.steps
	}
	return slices.Concat(k.steps, []string{k.joined})
}

// Usual returns a kind's steps and, if it has one, the op that joins two of them.
func Usual[Kind ~string](kind Kind) []string {
	for _, k := range kinds {
		if k.kind == string(kind) {
			return slices.Clone(k.usual())
		}
	}
	return nil
}

// Steps returns a kind's three steps in the order in which they run, beginning
// with key generation. It returns nil for a kind that has none, such as arithmetic.
func Steps[Kind ~string](kind Kind) []string {
	for _, k := range kinds {
		if k.kind == string(kind) {
			return slices.Clone(k.steps)
		}
	}
	return nil
}

// Standard returns every standard op, in alphabetical order.
func Standard() []string {
	all := Headlines()
	for _, k := range kinds {
		all = append(all, k.usual()...)
		all = append(all, k.optional...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Headlines returns the op by which each kind is ranked. A scheme that has
// several is ranked by the first.
func Headlines() []string {
	var headlines []string
	for _, k := range kinds {
		headlines = append(headlines, k.headline)
	}
	return headlines
}

// TakesMessage reports whether op works on a message, whose length affects its cost.
func TakesMessage(op string) bool {
	for _, k := range kinds {
		if op != Keygen && slices.Contains(k.usual(), op) {
			return k.takesMessage
		}
	}
	return false
}

// ByDefault reports whether op is timed for a scheme of the given kind when the
// user names no op. That leaves out the optional ops and the steps of other
// kinds, such as signing with RSA, which counts as a KEM.
func ByDefault[Kind ~string](kind Kind, op string) bool {
	own := Usual(kind)
	for _, k := range kinds {
		if slices.Contains(k.optional, op) {
			return false
		}
		if own != nil && slices.Contains(k.usual(), op) {
			return slices.Contains(own, op)
		}
	}
	return true
}

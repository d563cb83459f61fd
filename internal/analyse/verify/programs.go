package verify

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/child"
	"github.com/keyrace/keyrace/internal/race/external"
	"github.com/keyrace/keyrace/internal/race/lineup"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

// agreementRounds is how often a program's scheme is checked, each time with new keys.
const agreementRounds = 8

// An Agreement is the outcome of checking one of a program's schemes without vectors.
type Agreement struct {
	Program, Scheme string
	// Reference is the impl that it was checked against. It is empty if it met only itself.
	Reference string
	Err       error
}

// AgreementOf runs a race's checks on one of a program's schemes.
func AgreementOf(ctx context.Context, program *lineup.Program, offer external.Offer) Agreement {
	a := Agreement{Program: program.Label(), Scheme: offer.Scheme.Name}
	var references []bench.Implementation
	if reference, ok := lineup.Reference(offer.Scheme); ok {
		a.Reference, references = reference.Name, append(references, reference)
	}
	impl := program.Implementation(ctx, offer)
	for round := 0; round < agreementRounds && a.Err == nil; round++ {
		a.Err = external.Referee(ctx, impl, references...)
	}
	return a
}

// Program returns a subject that checks what can be asked through the protocol, which
// gives a program no randomness.
func Program(ctx context.Context, program *lineup.Program) Subject {
	// lost is the fault of a process that hung, which later cases need not wait for again.
	var lost error
	return Subject{program.Label(), func(c *vectors.Case) {
		entry, _ := catalog.Match(bench.Scheme{Name: c.Scheme})
		i := slices.IndexFunc(program.Offers, func(offer external.Offer) bool { return offer.Scheme.Name == entry.Name })
		if i < 0 {
			c.Skip("the program does not have the scheme")
			return
		}
		if c.Failed(lost) {
			return
		}
		party := program.NewParty(ctx, program.Offers[i])
		defer party.Close()
		checkThroughProtocol(c, entry.Family, party)
		if fault, ended := errors.AsType[*child.Fault](c.Err()); ended && fault.TimedOut {
			lost = fault
		}
	}}
}

func checkThroughProtocol(c *vectors.Case, family string, party *child.Party) {
	function := string(c.Format)
	if c.Format == vectors.ACVP {
		function = c.Text("mode")
	}
	if function == "encapDecap" {
		function = c.Text("function")
	}
	switch test := family + " " + function; {
	case test == "ml-kem keyrace":
		seed := make([]byte, 64)
		_, _ = io.ReadFull(c.Stream("keygen_seed"), seed) // The stream cannot fail.
		expectPublicKey(c, "public", party, seed)
		expectSecret(c, "shared", party, c.Bytes("ciphertext"))
	case test == "ml-kem keyGen":
		expectPublicKey(c, "ek", party, slices.Concat(c.Bytes("d"), c.Bytes("z")))
	case test == "ml-kem decapsulation" && c.KeyIsSeed():
		importSeed(c, party, slices.Concat(c.Bytes("d"), c.Bytes("z")))
		expectSecret(c, "k", party, c.Bytes("c"))
	case test == "ml-kem encapsulationKeyCheck":
		_, _, err := party.Encapsulate(c.Bytes("ek"))
		expectVerdict(c, err)
	case test == "ml-dsa keyGen":
		expectPublicKey(c, "pk", party, c.Bytes("seed"))
	case function == "sigVer" && isPlainSignature(c):
		expectVerdict(c, party.Verify(c.Bytes("pk"), c.Bytes("message"), c.Bytes("signature")))
	default:
		c.Skip("the protocol of --exec cannot carry the case's inputs")
	}
}

// isPlainSignature reports whether a case is of a pure signature of some bytes, with no context.
func isPlainSignature(c *vectors.Case) bool {
	return c.Has("signatureInterface") && c.Text("signatureInterface") == "external" && c.Text("preHash") == "pure" &&
		c.Text("context") == "" && c.Text("message") != ""
}

func importSeed(c *vectors.Case, party *child.Party, seed []byte) (public []byte) {
	if c.Err() != nil {
		return nil
	}
	public, err := party.ImportSeed(seed)
	if errors.Is(err, child.ErrUnknown) {
		c.Skip("the program lacks the optional request import")
	}
	c.Failed(err)
	return public
}

func expectPublicKey(c *vectors.Case, field string, party *child.Party, seed []byte) {
	c.Expect(field, importSeed(c, party, seed))
}

func expectSecret(c *vectors.Case, field string, party *child.Party, ciphertext []byte) {
	if c.Err() != nil {
		return
	}
	shared, err := party.Decapsulate(ciphertext)
	c.Failed(err)
	c.Expect(field, shared)
}

// expectVerdict checks whether the program accepted an input. A crash is no refusal.
func expectVerdict(c *vectors.Case, err error) {
	if !child.IsRefusal(err) {
		c.Failed(err)
	}
	c.ExpectBool("testPassed", err == nil)
}

package submission

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/child"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

// sealedField names the ciphertext or the signed message in a .rsp file.
var sealedField = map[bench.Kind]string{bench.KindKEM: "ct", bench.KindEncryption: "c", bench.KindSignature: "sm"}

// firstMessageBytes is the length of the message in the first case of a .rsp file.
var firstMessageBytes = map[bench.Kind]int{bench.KindEncryption: 16, bench.KindSignature: 33}

// answer has a party take a round trip on NIST's generator, as NIST's driver does for a case.
func (p *Program) answer(ctx context.Context, party *child.Party, seed [vectors.SeedBytes]byte, message []byte) (session, error) {
	if p.fault != nil {
		return session{}, p.fault
	}
	if _, err := p.child().First.Call(ctx, 0, "seed", child.Encode(seed[:])); err != nil {
		return session{}, err
	}
	return p.roundTrip(party, message)
}

// Identify returns the program's scheme as its known answer shows it, where its
// sizes could be those of a standard or of its draft. See [catalog.Identify].
func (p *Program) Identify(ctx context.Context) (bench.Scheme, error) {
	defer p.Close() // The race must not run on a seeded generator.
	return catalog.Identify(p.Scheme(), func(message []byte) (catalog.Answer, error) {
		var seed [vectors.SeedBytes]byte
		holder := p.remote().NewParty(ctx)
		r, err := p.answer(ctx, holder, seed, message)
		answer := catalog.Answer{Public: r.public, Signature: bytes.TrimSuffix(r.sealed, message), Decapsulate: holder.Decapsulate}
		_, _ = vectors.NewGenerator(seed).Read(answer.Seed[:]) // The generator cannot fail.
		return answer, err
	})
}

// Fits reports whether a NIST case is of the program's kind and has its sizes of key.
func (p *Program) Fits(c *vectors.Case) bool {
	f := p.record.Facts
	return c.Has(sealedField[f.Kind]) && len(c.Bytes("pk")) == f.Public && len(c.Bytes("sk")) == f.Private
}

// Check runs a NIST case, and leaves the outcome in it. A file's first case gets a
// fresh process, and the others must follow in order: some code keeps random
// bytes from one case to the next.
func (p *Program) Check(ctx context.Context, c *vectors.Case) {
	if c.First {
		_ = p.Close() // It cannot fail.
	}
	kind, seed := p.record.Facts.Kind, c.Seed()
	var message []byte
	if kind != bench.KindKEM && c.Text("mlen") != "0" { // An empty message is written as 00.
		message = c.Bytes("msg")
	}
	if c.Err() != nil {
		return
	}
	holder := p.remote().NewParty(ctx)
	defer holder.Close()
	r, err := p.answer(ctx, holder, seed, message)
	p.noteFault(err)
	if c.Failed(err) {
		return
	}
	c.Expect("pk", r.public)
	c.Expect("sk", r.private)
	c.Expect(sealedField[kind], r.sealed)
	if kind == bench.KindKEM {
		c.Expect("ss", r.plain)
	}
}

// Digest returns the SHA-256 of the first case of the program's .rsp file, from
// "count" to its last line feed, in hex.
func (p *Program) Digest(ctx context.Context) (string, error) {
	_ = p.Close() // It cannot fail.
	defer p.Close()
	var seed [vectors.SeedBytes]byte
	for i := range seed {
		seed[i] = byte(i)
	}
	kind := p.record.Facts.Kind
	message := make([]byte, firstMessageBytes[kind])
	random := vectors.NewGenerator(seed)
	_, _ = random.Read(seed[:]) // The generator cannot fail.
	_, _ = random.Read(message)
	r, err := p.answer(ctx, p.remote().NewParty(ctx), seed, message)
	if err != nil {
		return "", err
	}
	text := fmt.Appendf(nil, "count = 0\nseed = %X\n", seed)
	if kind == bench.KindKEM {
		text = fmt.Appendf(text, "pk = %X\nsk = %X\nct = %X\nss = %X\n", r.public, r.private, r.sealed, r.plain)
	} else {
		text = fmt.Appendf(text, "mlen = %d\nmsg = %X\npk = %X\nsk = %X\n%slen = %d\n%[5]s = %[7]X\n",
			len(message), message, r.public, r.private, sealedField[kind], len(r.sealed), r.sealed)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:]), nil
}

// PublishedDigest returns what PQClean says [Program.Digest] should be, or "" if
// it says nothing, or says it of another generator than NIST's.
func (p *Program) PublishedDigest() string {
	if rng := p.folder.meta("nistkat-rng"); rng != "" && rng != "nist" {
		return ""
	}
	return p.folder.meta("nistkat-sha256")
}

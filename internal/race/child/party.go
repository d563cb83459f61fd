package child

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/keyrace/keyrace/bench"
)

// A Remote is one implementation in a child. Its parties and its timers share it.
type Remote struct {
	Process *Process
	// Scheme is what requests call it.
	Scheme string
	// Fault is what ended the child during a party's call. The keys went with it, so it is
	// the answer to every later call. It thus cannot pass for the refusal of a forgery.
	Fault error
	// slowest is the longest call of any party.
	slowest time.Duration
}

// A Party is the proxy of a party of any kind. It serves only the checks, because
// the child does the timing.
type Party struct {
	remote      *Remote
	ctx         context.Context
	scheme, key string
	hasKey      bool
}

// NewParty returns a party that works until ctx ends.
func (r *Remote) NewParty(ctx context.Context) *Party {
	r.Process.keys++
	return &Party{remote: r, ctx: ctx, scheme: r.Scheme, key: strconv.Itoa(r.Process.keys)}
}

// AddRole gives impl parties of one kind, which newParty makes.
func AddRole(impl *bench.Implementation, kind bench.Kind, newParty func() *Party) {
	switch kind {
	case bench.KindKEM:
		impl.KEM = func() bench.KEM { return newParty() }
	case bench.KindEncryption:
		impl.Encrypter = func() bench.Encrypter { return newParty() }
	case bench.KindSignature:
		impl.Signer = func() bench.Signer { return newParty() }
	}
}

// call returns the given number of results even on failure, when they are nil.
func (p *Party) call(results int, verb string, arguments ...string) ([][]byte, error) {
	r := p.remote
	if r.Fault != nil {
		return make([][]byte, results), r.Fault
	}
	_, err := r.Process.Greeting(p.ctx) // Starting up is no part of the call's time.
	reply := make([][]byte, results)
	if err == nil {
		start := time.Now()
		reply, err = r.Process.CallForBytes(p.ctx, 0, results, append([]string{verb, p.scheme}, arguments...)...)
		r.slowest = max(r.slowest, time.Since(start))
	}
	if _, ended := errors.AsType[*Fault](err); ended {
		r.Fault = fmt.Errorf("earlier, in %s: %w", verb, err)
	}
	return reply, err
}

// callForOne makes a call that has one result.
func (p *Party) callForOne(verb string, arguments ...string) ([]byte, error) {
	reply, err := p.call(1, verb, arguments...)
	return reply[0], err
}

// GenerateKey has the child make a key pair and keep it.
func (p *Party) GenerateKey() ([]byte, error) {
	p.hasKey = true
	return p.callForOne(bench.OpKeygen, p.key)
}

// ImportSeed has the child derive its key pair from a seed, and returns the public key. The request is optional.
func (p *Party) ImportSeed(seed []byte) ([]byte, error) {
	p.hasKey = true
	return p.callForOne("import", p.key, Encode(seed))
}

// PrivateKey returns the key that the child keeps. Only a submission has this request.
func (p *Party) PrivateKey() ([]byte, error) { return p.callForOne("private", p.key) }

// Encapsulate is that of [bench.KEM].
func (p *Party) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	reply, err := p.call(2, bench.OpEncaps, Encode(public))
	return reply[0], reply[1], err
}

// Decapsulate is that of [bench.KEM].
func (p *Party) Decapsulate(ciphertext []byte) ([]byte, error) {
	return p.callForOne(bench.OpDecaps, p.key, Encode(ciphertext))
}

// Encrypt is that of [bench.Encrypter].
func (p *Party) Encrypt(public, message []byte) ([]byte, error) {
	return p.callForOne(bench.OpEncrypt, Encode(public), Encode(message))
}

// Decrypt is that of [bench.Encrypter].
func (p *Party) Decrypt(ciphertext []byte) ([]byte, error) {
	return p.callForOne(bench.OpDecrypt, p.key, Encode(ciphertext))
}

// Sign is that of [bench.Signer].
func (p *Party) Sign(message []byte) ([]byte, error) {
	return p.callForOne(bench.OpSign, p.key, Encode(message))
}

// Verify is that of [bench.Signer].
func (p *Party) Verify(public, message, signature []byte) error {
	_, err := p.call(0, bench.OpVerify, Encode(public), Encode(message), Encode(signature))
	return err
}

// Close lets the child drop the party's key.
func (p *Party) Close() error {
	if !p.hasKey {
		return nil
	}
	p.hasKey = false
	return p.remote.Process.tell("forget", p.scheme, p.key)
}

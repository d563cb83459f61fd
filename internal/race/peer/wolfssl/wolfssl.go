// Package wolfssl races wolfSSL's wolfCrypt. A party keeps its generator and its key
// structs, as a long-running program could, and with them whatever the build caches there.
// The adapter knows no struct's layout, because that depends on the build's options.
package wolfssl

import (
	"fmt"
	"maps"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

// noDevice is INVALID_DEVID, which selects the code in software.
const noDevice = -2

type library struct {
	dynlib.Library
	random randomFunctions
}

type randomFunctions struct {
	Start dynlib.Func `c:"wolfCrypt_Init"`
	New   dynlib.Func `c:"wc_rng_new"`
	Free  dynlib.Func `c:"wc_rng_free"`
}

// Load returns the library's code, and its version unless it was built without TLS.
func Load(loaded dynlib.Library) (version string, impls []bench.Implementation, err error) {
	c := &library{Library: loaded}
	if err := loaded.Bind(&c.random); err != nil {
		return "", nil, fmt.Errorf("%w; keyrace needs wolfSSL's random number generator", err)
	}
	if err := clib.Zero("wolfCrypt_Init", c.random.Start.Int()); err != nil {
		return "", nil, err
	}
	if tell := dynlib.Func(loaded.Symbol("wolfSSL_lib_version")); tell != 0 {
		version = "wolfSSL " + tell.Call().Text()
	}
	code := clib.Code{}
	for _, add := range []func(clib.Code){c.addMLKEM, c.addMLDSA, c.addSLHDSA, c.addX25519, c.addEd25519, c.addCurves} {
		add(code)
	}
	maps.Copy(code, code.Hybrids())
	return version, code.List(), nil
}

// A keyType says how to set up and free one type of key struct, for one parameter set.
type keyType struct {
	init func(key []byte) int
	free dynlib.Func
}

// exists reports whether the build has the parameter set.
func (t keyType) exists() bool {
	key := clib.Struct()
	if t.init(key) != 0 {
		return false
	}
	t.free.Call(key)
	return true
}

// A holder is the part of a party that keeps the library's objects.
type holder struct {
	keyType
	freeRNG dynlib.Func
	rng     dynlib.Pointer
	// key is the party's own, and other is for one that it is given.
	key, other []byte
	// structs has those two, and any more, to be freed.
	structs [][]byte
	// A function is told an output's room in length, and gives its verdict in valid.
	length, valid uint32
}

// holder leaves any failure to the first op, which is refused a null generator or a bare struct.
func (c *library) holder(t keyType) holder {
	h := holder{keyType: t, freeRNG: c.random.Free, rng: c.random.New.Call(nil, 0, nil)}
	h.key, h.other = h.newKey(), h.newKey()
	return h
}

func (h *holder) newKey() []byte {
	key := clib.Struct()
	h.init(key)
	h.structs = append(h.structs, key)
	return key
}

// room returns the argument in which a function is told an output's size, and gives its length.
func (h *holder) room(output []byte) []byte {
	h.length = uint32(len(output))
	return dynlib.Ref(&h.length)
}

// verdict returns the argument in which a function says whether a signature is valid.
func (h *holder) verdict() []byte {
	h.valid = 0
	return dynlib.Ref(&h.valid)
}

// checkVerdict judges a call that was given [holder.verdict].
func (h *holder) checkVerdict(function string, result int) error {
	if err := clib.Zero(function, result); err != nil {
		return err
	}
	return clib.One(function, int(h.valid))
}

func (h *holder) Close() error {
	for _, key := range h.structs {
		h.free.Call(key)
	}
	h.structs = nil
	h.rng.Release(h.freeRNG)
	return nil
}

// signerBuffers are the outputs of a signature scheme's party.
type signerBuffers struct{ public, signature []byte }

func newSignerBuffers(scheme bench.Scheme) signerBuffers {
	return signerBuffers{clib.Buffer(scheme.PublicBytes), clib.Buffer(scheme.SignatureBytes)}
}

// Package ntrusimd repeats Gueron and Schlieker's study of wider vectors and AES-NI
// for NTRUEncrypt.
package ntrusimd

import (
	"bytes"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ntru"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study"
)

// Study is ntru-simd.
var Study = study.Study{
	Name:    "ntru-simd",
	Title:   "Wider vectors and AES-NI for NTRUEncrypt",
	Source:  "Gueron and Schlieker, \"Software Optimizations of NTRUEncrypt for Modern Processor Architectures\", ITNG 2016 (abstract), and the README of github.com/fschlieker/libntru",
	Machine: "a Core i7-4600U (Haswell) for the README's times; Intel's emulator for the instructions",
	PerOp:   2 * time.Second,
	Rounds:  100,
	Code:    code,
	Pick:    pick,
	Measure: countInstructions,
	Judge:   judge,
	Draw:    draw,
}

const (
	parameterSet = "ees1171ep1"
	schemeName   = "ntru-" + parameterSet
)

// ops are the ops that the study times.
var ops = [2]string{bench.OpEncrypt, bench.OpDecrypt}

// A step is one way of running NTRUEncrypt. Its published figures are for each of
// ops; zero means none. The instructions are from the authors' README.
type step struct {
	variant          string
	width            ntru.Width
	aes              bool
	abstract, readme [2]float64
	instructions     [2]bench.Count
}

var (
	// scalar is no part of the paper. It is what a processor without AVX2 runs.
	scalar = step{variant: "scalar", width: ntru.Scalar}

	baseline = step{variant: "128-bit", width: ntru.Width128, instructions: [2]bench.Count{624236, 854348}}
	withAVX2 = step{
		variant: "256-bit", width: ntru.Width256,
		abstract: [2]float64{1.23, 1.37}, readme: [2]float64{1.25, 1.37}, instructions: [2]bench.Count{490453, 588465},
	}
	withAVX512  = step{variant: "512-bit", width: ntru.Width512, instructions: [2]bench.Count{423979, 449091}}
	withAES     = step{variant: "128-bit-aes", width: ntru.Width128, aes: true, readme: [2]float64{1.48, 1.25}}
	withAVX2AES = step{variant: "256-bit-aes", width: ntru.Width256, aes: true, abstract: [2]float64{1.82, 1.74}, readme: [2]float64{2.08, 1.83}}

	allSteps = []step{scalar, baseline, withAVX2, withAVX512, withAES, withAVX2AES}
	// countedSteps are the steps whose instructions are counted.
	countedSteps = []step{baseline, withAVX2, withAVX512}
)

func stepNamed(variant string) (step, bool) {
	for _, s := range allSteps {
		if s.variant == variant {
			return s, true
		}
	}
	return step{}, false
}

func (s step) params() *ntru.Params {
	params := ntru.Set(parameterSet).WithWidth(s.width)
	if s.aes {
		return params.WithAES()
	}
	return params
}

// row returns the step's result for an op, at the highest level of kernels at which
// the baseline was raced.
func (s step) row(r *bench.Results, op string) *bench.Result {
	isa := study.Query{Scheme: schemeName, Variant: baseline.variant, Op: op}.HighestISA(r)
	return study.Query{Scheme: schemeName, Variant: s.variant, ISA: isa, Op: op}.Find(r)
}

func code() []bench.Implementation {
	entry, _ := catalog.Find(schemeName)
	var impls []bench.Implementation
	for _, s := range allSteps {
		if s.width > ntru.Widest() || (s.aes && !cpu.AES) {
			continue
		}
		params := s.params()
		impl := bench.Implementation{
			Variant: s.variant, MessageBytes: params.MaxMessageSize(),
			Encrypter: func() bench.Encrypter { return &encrypter{params: params} },
		}
		if s.aes {
			impl.Dialect = "aes"
		}
		impls = append(impls, catalog.Own(entry.Scheme, impl))
	}
	return impls
}

func pick(impl bench.Implementation) []string {
	_, isStep := stepNamed(impl.Variant)
	if !isStep || impl.Scheme.Name != schemeName || impl.Name != catalog.Ours {
		return nil
	}
	return ops[:]
}

// An encrypter parses a public key only once, as the authors' benchmark does.
type encrypter struct {
	params  *ntru.Params
	key     *ntru.PrivateKey
	parsed  *ntru.PublicKey
	encoded []byte // what parsed came from
}

func (e *encrypter) GenerateKey() (public []byte, err error) {
	e.key, err = e.params.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	return e.key.PublicKey(), nil
}

func (e *encrypter) Encrypt(public, message []byte) (ciphertext []byte, err error) {
	if e.parsed == nil || !bytes.Equal(public, e.encoded) {
		e.parsed, err = e.params.ParsePublicKey(public)
		if err != nil {
			return nil, err
		}
		e.encoded = bytes.Clone(public)
	}
	return e.parsed.Encrypt(nil, message)
}

func (e *encrypter) Decrypt(ciphertext []byte) ([]byte, error) { return e.key.Decrypt(ciphertext) }

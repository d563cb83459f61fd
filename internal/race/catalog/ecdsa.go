package catalog

import (
	"errors"
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ec"
	"github.com/keyrace/keyrace/internal/race/party"
)

// VariantGeneralReduction treats a curve's prime as if it had no special form.
const VariantGeneralReduction = "general-reduction"

// OpMul multiplies a point that is not known beforehand by a secret scalar, from
// bytes to bytes.
const OpMul = "mul"

func init() {
	register(
		ecdsaEntry(160, 161, ec.P160, ec.P160General),
		ecdsaEntry(192, 192, ec.P192, nil),
		ecdsaEntry(224, 224, ec.P224, nil),
		ecdsaEntry(256, 256, ec.P256, ec.P256General),
		ecdsaEntry(384, 384, ec.P384, nil),
	)
}

func ecdsaEntry(bits, orderBits int, curve, general *ec.Params) Entry {
	strength := bench.Count(bits / 2)
	entry := Entry{
		Scheme: bench.Scheme{
			Name: fmt.Sprint("ecdsa-p", bits), Kind: bench.KindSignature, Family: "ecdsa", Status: classicalStatus(strength),
			PublicBytes: bench.Count(1 + bits/4), PrivateBytes: bench.Count((orderBits + 7) / 8),
			// A sequence and two integers have two bytes of header each, and
			// an integer has a sign bit.
			SignatureBytes: bench.Count(6 + 2*(orderBits/8+1)),
			ClassicalBits:  strength,
			Source:         fmt.Sprintf("SEC 1 on secp%dr1, with SHA-%d, uncompressed points and DER signatures; bits: SEC 2", bits, max(bits, 256)),
		},
		Code: []bench.Implementation{ecdsaCode(curve, "")},
	}
	if general != nil {
		entry.Code = append(entry.Code, ecdsaCode(general, VariantGeneralReduction))
	}
	return entry
}

func ecdsaCode(curve *ec.Params, variant string) bench.Implementation {
	return bench.Implementation{
		Variant: variant, ISA: FieldISA(), Race: ops.Usual(bench.KindSignature),
		Signer: party.Signer[*ec.PrivateKey]{
			GenerateKey: keyPairs(curve.GenerateKey),
			Sign:        func(key *ec.PrivateKey, message []byte) ([]byte, error) { return key.Sign(nil, message) },
			Verify:      curve.Verify,
		}.New,
		Ops: []bench.Op{pooledOp(OpMul, func() (func() error, error) { return pointProduct(curve) })},
	}
}

// pointProduct checks that [a][b]G = [b][a]G, and returns one side to time.
func pointProduct(curve *ec.Params) (func() error, error) {
	a, errA := curve.GenerateKey(nil)
	b, errB := curve.GenerateKey(nil)
	if err := errors.Join(errA, errB); err != nil {
		return nil, err
	}
	point := b.PublicKey()
	want, err := b.Mul(a.PublicKey())
	if err != nil {
		return nil, err
	}
	return expecting(want, func() ([]byte, error) { return a.Mul(point) }), nil
}

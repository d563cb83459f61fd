package interop

import (
	"bytes"
	"crypto"
	"crypto/sha512"
	"strings"
	"testing"

	circl "github.com/cloudflare/circl/sign/slhdsa"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/slhdsa"
)

// eachSLHDSASet runs f on every set, with a key that CIRCL made. Other libraries take
// seconds for the sets with small signatures, so those run only in the full set-up,
// which has OpenSSL 4.
func eachSLHDSASet(t *testing.T, f func(t *testing.T, ours *slhdsa.PrivateKey, theirs *circl.PrivateKey)) {
	if testing.Short() {
		t.Skip("takes long in an emulator")
	}
	for _, params := range slhdsa.AllParameters() {
		t.Run(params.String(), func(t *testing.T) {
			if strings.HasSuffix(params.String(), "s") {
				testenv.OpenSSLProgram(t)
			}
			t.Parallel()
			_, theirs, err := circl.GenerateKey(testenv.Random(params.String()), testenv.Must(circl.IDByName(params.String())))
			check(t, err)
			ours, err := slhdsa.NewPrivateKey(params, testenv.Must(theirs.MarshalBinary())) // It checks the root.
			check(t, err)
			f(t, ours, &theirs)
		})
	}
}

// refusesAltered changes one bit in R, in each kind of part that follows it, and at random.
func refusesAltered(t *testing.T, signature []byte, verify func(signature []byte) error) {
	t.Helper()
	check(t, verify(signature))
	random := testenv.Random(t.Name())
	places := []int{0, 40, 100, len(signature) - 1, len(signature) - 400}
	for range 20 {
		places = append(places, random.IntN(len(signature)))
	}
	for _, at := range places {
		altered := bytes.Clone(signature)
		altered[at] ^= 1 << random.IntN(8)
		if verify(altered) == nil {
			t.Errorf("a signature that is altered at byte %d passes", at)
		}
	}
}

func TestSLHDSAAgainstCIRCL(t *testing.T) {
	eachSLHDSASet(t, func(t *testing.T, ours *slhdsa.PrivateKey, theirs *circl.PrivateKey) {
		random := testenv.Random(t.Name())
		message, context := random.Bytes(random.IntN(300)), random.Bytes(1+random.IntN(255))
		opts, pk := &slhdsa.Options{Context: string(context)}, ours.PublicKey()

		signature := testenv.Must(circl.SignDeterministic(theirs, circl.NewMessage(message), context))
		if !bytes.Equal(testenv.Must(ours.SignDeterministic(message, opts)), signature) {
			t.Error("the signatures differ")
		}
		refusesAltered(t, signature, func(signature []byte) error { return slhdsa.Verify(pk, message, signature, opts) })

		digest, public := sha512.Sum512(message), theirs.PublicKey()
		hash := testenv.Must(circl.NewPreHashWithHash(crypto.SHA512))
		testenv.Must(hash.Write(message))
		signature = testenv.Must(ours.SignPreHashed(crypto.SHA512, digest[:], opts))
		if !circl.Verify(&public, testenv.Must(hash.BuildMessage()), signature, context) {
			t.Error("CIRCL refuses a hedged signature of a digest")
		}
	})
}

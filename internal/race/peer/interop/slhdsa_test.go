package interop

import (
	"bytes"
	"crypto"
	"crypto/sha512"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"

	circl "github.com/cloudflare/circl/sign/slhdsa"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/keyfile"
	"github.com/keyrace/keyrace/mldsa"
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

// TestSLHDSAAgainstOpenSSL gives OpenSSL each key in a file of ours, and has it write both files again.
func TestSLHDSAAgainstOpenSSL(t *testing.T) {
	testenv.OpenSSLProgram(t)
	eachSLHDSASet(t, func(t *testing.T, ours *slhdsa.PrivateKey, _ *circl.PrivateKey) {
		openssl := findOpenSSL(t)
		private, pk := testenv.Must(keyfile.MarshalPrivateKeyPEM(ours, keyfile.Seed)), ours.PublicKey()
		if !bytes.Equal(openssl(private, "pkey"), private) {
			t.Error("the private key's files differ")
		}
		if !bytes.Equal(openssl(private, "pkey", "-pubout"), testenv.Must(keyfile.MarshalPublicKeyPEM(pk))) {
			t.Error("the public key's files differ")
		}

		random := testenv.Random(t.Name())
		message, context := random.Bytes(1+random.IntN(300)), random.Bytes(1+random.IntN(255))
		opts := &slhdsa.Options{Context: string(context)}
		signature := signWithOpenSSL(t, private, message, "hexcontext-string:"+hex.EncodeToString(context))
		if !bytes.Equal(testenv.Must(ours.SignDeterministic(message, opts)), signature) {
			t.Error("the signatures differ")
		}
		refusesAltered(t, signature, func(signature []byte) error { return slhdsa.Verify(pk, message, signature, opts) })
	})
}

// signWithOpenSSL returns a deterministic signature.
func signWithOpenSSL(t *testing.T, keyFile, message []byte, option string) []byte {
	t.Helper()
	dir := t.TempDir()
	keyPath, messagePath := filepath.Join(dir, "key"), filepath.Join(dir, "message")
	check(t, os.WriteFile(keyPath, keyFile, 0o600))
	check(t, os.WriteFile(messagePath, message, 0o600))
	return findOpenSSL(t)(nil, "pkeyutl", "-sign", "-rawin", "-inkey", keyPath, "-in", messagePath, "-pkeyopt", "deterministic:1", "-pkeyopt", option)
}

// OpenSSL has no call for HashSLH-DSA, but signs a message that its caller has formatted.
func TestHashSLHDSAAgainstOpenSSL(t *testing.T) {
	file := findOpenSSL(t)(nil, "genpkey", "-algorithm", "SLH-DSA-SHA2-192f")
	key := testenv.Must(keyfile.ParsePrivateKey(file)).(*slhdsa.PrivateKey)
	digest := sha512.Sum512([]byte("message"))
	formatted := append([]byte("\x01\x03abc\x06\x09\x60\x86\x48\x01\x65\x03\x04\x02\x03"), digest[:]...)
	ours := testenv.Must(key.SignPreHashedDeterministic(crypto.SHA512, digest[:], &slhdsa.Options{Context: "abc"}))
	if !bytes.Equal(ours, signWithOpenSSL(t, file, formatted, "message-encoding:0")) {
		t.Error("the signatures differ")
	}
}

// OpenSSL loads no key for pre-hashed messages, but knows the names of their identifiers.
func TestPreHashIdentifiersAgainstOpenSSL(t *testing.T) {
	openssl := findOpenSSL(t)
	keys := map[string]any{}
	for _, params := range slhdsa.AllParameters() {
		params = params.PreHashOnly()
		name := strings.TrimPrefix(params.String(), "Hash")
		keys[name] = testenv.Must(slhdsa.NewPublicKey(params, make([]byte, params.PublicKeySize())))
	}
	for _, params := range []mldsa.Parameters{mldsa.MLDSA44(), mldsa.MLDSA65(), mldsa.MLDSA87()} {
		params = params.PreHashOnly()
		name := strings.Replace(params.String(), "Hash", "Hash-", 1)
		keys[name] = testenv.Must(mldsa.NewPublicKey(params, make([]byte, params.PublicKeySize())))
	}
	for name, key := range keys {
		parsed := string(openssl(testenv.Must(keyfile.MarshalPublicKeyPEM(key)), "asn1parse"))
		if !strings.Contains(strings.ToLower(parsed), ":"+strings.ToLower(name)) {
			t.Errorf("%s is to OpenSSL:\n%s", name, parsed)
		}
	}
}

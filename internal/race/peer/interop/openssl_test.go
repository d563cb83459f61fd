package interop

import (
	"bytes"
	"crypto"
	"encoding/hex"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/keyfile"
	"github.com/keyrace/keyrace/mldsa"
	"github.com/keyrace/keyrace/mlkem"
)

// findOpenSSL returns a function that runs OpenSSL 4's program on some input.
func findOpenSSL(t *testing.T) func(input []byte, args ...string) []byte {
	program := testenv.OpenSSLProgram(t)
	return func(input []byte, args ...string) []byte {
		t.Helper()
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), program, args...)
		command.Stdin, command.Stderr = bytes.NewReader(input), &stderr
		output, err := command.Output()
		if err != nil {
			t.Fatalf("openssl %s: %v\n%s", strings.Join(args, " "), err, &stderr)
		}
		return output
	}
}

// A keyAlgorithm is a parameter set that both keyfile and OpenSSL know.
type keyAlgorithm struct {
	name     string
	seedSize int
	fromSeed func([]byte) (any, error)
}

var keyAlgorithms = []keyAlgorithm{
	{"ML-KEM-512", mlkem.SeedSize, func(b []byte) (any, error) { return mlkem.NewDecapsulationKey512(b) }},
	{"ML-KEM-768", mlkem.SeedSize, func(b []byte) (any, error) { return mlkem.NewDecapsulationKey768(b) }},
	{"ML-KEM-1024", mlkem.SeedSize, func(b []byte) (any, error) { return mlkem.NewDecapsulationKey1024(b) }},
	{"ML-DSA-44", mldsa.PrivateKeySize, func(b []byte) (any, error) { return mldsa.NewPrivateKey(mldsa.MLDSA44(), b) }},
	{"ML-DSA-65", mldsa.PrivateKeySize, func(b []byte) (any, error) { return mldsa.NewPrivateKey(mldsa.MLDSA65(), b) }},
	{"ML-DSA-87", mldsa.PrivateKeySize, func(b []byte) (any, error) { return mldsa.NewPrivateKey(mldsa.MLDSA87(), b) }},
}

// generateArgs returns the arguments with which OpenSSL makes a key in the given form.
func (a keyAlgorithm) generateArgs(form string) []string {
	family := strings.ToLower(a.name[:len("ML-KEM")])
	return []string{"genpkey", "-algorithm", a.name, "-provparam", family + ".output_formats=" + form}
}

func publicOf(key any) any {
	if signer, ok := key.(crypto.Signer); ok {
		return signer.Public()
	}
	return key.(crypto.Decapsulator).Encapsulator()
}

// TestKeyFilesAgainstOpenSSL has both sides make each file from one seed. The bytes must
// be the same, and each side must get the right public key from the other's files.
func TestKeyFilesAgainstOpenSSL(t *testing.T) {
	openssl := findOpenSSL(t)
	forms := map[keyfile.Form]string{keyfile.Seed: "seed-only", keyfile.Expanded: "priv-only", keyfile.Both: "seed-priv"}
	encodings := []struct {
		name    string
		private func(any, keyfile.Form) ([]byte, error)
		public  func(any) ([]byte, error)
	}{
		{"DER", keyfile.MarshalPrivateKey, keyfile.MarshalPublicKey},
		{"PEM", keyfile.MarshalPrivateKeyPEM, keyfile.MarshalPublicKeyPEM},
	}
	for _, a := range keyAlgorithms {
		seed := testenv.Random(a.name).Bytes(a.seedSize)
		key := testenv.Must(a.fromSeed(seed))
		for _, encoding := range encodings {
			public := testenv.Must(encoding.public(publicOf(key)))
			toPublic := []string{"pkey", "-pubout", "-inform", encoding.name, "-outform", encoding.name}
			copied := testenv.Must(keyfile.ParsePublicKey(openssl(public, append(toPublic, "-pubin")...)))
			if !bytes.Equal(testenv.Must(encoding.public(copied)), public) {
				t.Errorf("%s, %s: the public key changes", a.name, encoding.name)
			}

			options := []string{"-pkeyopt", "hexseed:" + hex.EncodeToString(seed), "-outform", encoding.name}
			for form, theirName := range forms {
				ours := testenv.Must(encoding.private(key, form))
				theirs := openssl(nil, slices.Concat(a.generateArgs(theirName), options)...)
				if !bytes.Equal(ours, theirs) {
					t.Errorf("%s, %s, %s: the files differ", a.name, encoding.name, theirName)
				}
				theirKey := testenv.Must(keyfile.ParsePrivateKey(theirs))
				theirPublic := testenv.Must(encoding.public(publicOf(theirKey)))
				if !bytes.Equal(openssl(ours, toPublic...), public) || !bytes.Equal(theirPublic, public) {
					t.Errorf("%s, %s, %s: the public keys differ", a.name, encoding.name, theirName)
				}
			}
		}
	}
}

func expectRefusal(t *testing.T, file []byte, want string) {
	t.Helper()
	if _, err := keyfile.ParsePrivateKey(file); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestOpenSSLsKeyFileOptions(t *testing.T) {
	openssl := findOpenSSL(t)
	file := openssl(nil, "genpkey", "-algorithm", "ML-DSA-65", "-text")
	key, err := keyfile.ParsePrivateKey(file)
	if err != nil || !bytes.HasPrefix(file, testenv.Must(keyfile.MarshalPrivateKeyPEM(key, keyfile.Both))) {
		t.Errorf("a key in the default form, with text: %v", err)
	}
	for _, encoding := range []string{"DER", "PEM"} {
		encrypted := openssl(file, "pkcs8", "-topk8", "-passout", "pass:test", "-outform", encoding)
		expectRefusal(t, encrypted, "is encrypted")
	}
}

func TestOpenSSLsOldFormsAreNamed(t *testing.T) {
	openssl := findOpenSSL(t)
	for _, a := range keyAlgorithms {
		for _, form := range []string{"bare-seed", "bare-priv", "oqskeypair"} {
			expectRefusal(t, openssl(nil, a.generateArgs(form)...), form)
		}
	}
}

package keyfile

import (
	"bytes"
	"encoding/hex"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// openSSLProgram returns the path of OpenSSL 4's program.
func openSSLProgram(t *testing.T) string {
	library := os.Getenv("KEYRACE_OPENSSL4")
	if library == "" {
		t.Skip("set KEYRACE_OPENSSL4 to the libcrypto of an OpenSSL 4")
	}
	program, err := exec.LookPath(filepath.Join(filepath.Dir(library), "..", "bin", "openssl"))
	if err != nil {
		t.Skipf("there is no openssl program beside KEYRACE_OPENSSL4: %v", err)
	}
	return program
}

// findOpenSSL returns a function that runs OpenSSL 4's program on some input.
func findOpenSSL(t *testing.T) func(input []byte, args ...string) []byte {
	program := openSSLProgram(t)
	return func(input []byte, args ...string) []byte {
		t.Helper()
		var complaints strings.Builder
		command := exec.CommandContext(t.Context(), program, args...)
		command.Stdin, command.Stderr = bytes.NewReader(input), &complaints
		output, err := command.Output()
		if err != nil {
			t.Fatalf("openssl %s: %v\n%s", strings.Join(args, " "), err, &complaints)
		}
		return output
	}
}

// TestOpenSSL has both sides make each file from one seed. The bytes must be the
// same, and each side must get the right public key from the other's files.
func TestOpenSSL(t *testing.T) {
	openssl := findOpenSSL(t)
	for _, name := range names {
		key := keyOf(name)
		generate := []string{"genpkey", "-algorithm", name, "-pkeyopt", "hexseed:" + hex.EncodeToString(seedOf(name))}
		for _, encoding := range []struct {
			name    string
			private func(any, Form) ([]byte, error)
			public  func(any) ([]byte, error)
		}{{"DER", MarshalPrivateKey, MarshalPublicKey}, {"PEM", MarshalPrivateKeyPEM, MarshalPublicKeyPEM}} {
			public := testenv.Must(encoding.public(publicOf(key)))
			toPublic := []string{"pkey", "-pubout", "-inform", encoding.name, "-outform", encoding.name}
			if theirs := openssl(public, append(toPublic, "-pubin")...); !bytes.Equal(testenv.Must(encoding.public(testenv.Must(ParsePublicKey(theirs)))), public) {
				t.Errorf("%s, %s: the public key changes", name, encoding.name)
			}

			for form, theirName := range map[Form]string{Seed: "seed-only", Expanded: "priv-only", Both: "seed-priv"} {
				ours := testenv.Must(encoding.private(key, form))
				option := strings.ToLower(name[:len("ML-KEM")]) + ".output_formats=" + theirName
				theirs := openssl(nil, slices.Concat(generate, []string{"-outform", encoding.name, "-provparam", option})...)
				if !bytes.Equal(ours, theirs) {
					t.Errorf("%s, %s, %s: the files differ", name, encoding.name, theirName)
				}
				if !bytes.Equal(openssl(ours, toPublic...), public) || !bytes.Equal(testenv.Must(encoding.public(publicOf(testenv.Must(ParsePrivateKey(theirs))))), public) {
					t.Errorf("%s, %s, %s: the public keys differ", name, encoding.name, theirName)
				}
			}
		}
	}
}

func TestOpenSSLOptions(t *testing.T) {
	openssl := findOpenSSL(t)
	file := openssl(nil, "genpkey", "-algorithm", "ML-DSA-65", "-text")
	key, err := ParsePrivateKey(file)
	if err != nil || !bytes.HasPrefix(file, testenv.Must(MarshalPrivateKeyPEM(key, Both))) {
		t.Errorf("a key in the default form, with text: %v", err)
	}
	for _, encoding := range []string{"DER", "PEM"} {
		encrypted := openssl(file, "pkcs8", "-topk8", "-passout", "pass:test", "-outform", encoding)
		expectError(t, encoding, testenv.ErrorOf(ParsePrivateKey(encrypted)), "is encrypted")
	}
}

package keyfile

import (
	"bytes"
	"encoding/asn1"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// An oldFile is a private key in a pre-standard form, and the words that name the form.
type oldFile struct {
	form string
	file []byte
}

func oldFiles(name string) (files []oldFile) {
	e, id := encodingsOf(keyOf(name)), identifier{Algorithm: algorithms[slices.Index(names, name)].oid}
	add := func(form string, info privateKeyInfo) {
		der := testenv.Must(asn1.Marshal(info))
		files = append(files, oldFile{form, der}, oldFile{form, toPEM(privateLabel, der)})
	}
	wrappedSeed := testenv.Must(asn1.Marshal(e.seed))
	add("bare-seed", privateKeyInfo{Algorithm: id, Key: e.seed})
	add("bare-priv", privateKeyInfo{Algorithm: id, Key: e.expanded})
	add("oqskeypair", privateKeyInfo{Algorithm: id, Key: testenv.Must(asn1.Marshal(slices.Concat(e.expanded, e.public)))})
	add("BouncyCastle", privateKeyInfo{Algorithm: id, Key: wrappedSeed})
	add("BouncyCastle", privateKeyInfo{Version: 1, Algorithm: id, Key: wrappedSeed, Public: bitString(e.public)})
	return files
}

func TestOldFormsAreNamed(t *testing.T) {
	for i, name := range names {
		for _, old := range oldFiles(name) {
			err := testenv.ErrorOf(ParsePrivateKey(old.file))
			expectError(t, name, err, old.form)
			expectError(t, name, err, name)
		}
		// A bare seed may happen to look like DER.
		seed := seedOf(name)
		seed[0], seed[1] = 0x80, byte(len(seed)-2)
		file := testenv.Must(asn1.Marshal(privateKeyInfo{Algorithm: identifier{Algorithm: algorithms[i].oid}, Key: seed}))
		expectError(t, name, testenv.ErrorOf(ParsePrivateKey(file)), "bare-seed")
	}
}

// follow runs the command that ends the error for a file, and returns the key that it writes.
func follow(t *testing.T, file []byte) any {
	t.Helper()
	programs, folder := filepath.Dir(testenv.OpenSSLProgram(t)), t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "OLD"), file, 0o600); err != nil {
		t.Fatal(err)
	}
	message := testenv.ErrorOf(ParsePrivateKey(file)).Error()
	command := exec.CommandContext(t.Context(), "sh", "-c", message[strings.LastIndex(message, ": ")+2:])
	command.Dir = folder
	command.Env = append(os.Environ(), "PATH="+programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s\n%v\n%s", message, err, output)
	}
	written := filepath.Join(folder, "NEW")
	if mode := testenv.Must(os.Stat(written)).Mode(); mode&0o077 != 0 {
		t.Errorf("%s\ngives a key file with the mode %v", message, mode)
	}
	return testenv.Must(ParsePrivateKey(testenv.Must(os.ReadFile(written))))
}

func TestRemediesWork(t *testing.T) {
	for _, name := range names {
		for _, old := range oldFiles(name) {
			if !bytes.Equal(encodingsOf(follow(t, old.file)).expanded, encodingsOf(keyOf(name)).expanded) {
				t.Errorf("%s, %s: the key changes", name, old.form)
			}
		}
	}
	follow(t, oldAlgorithmFile(asn1.ObjectIdentifier{1, 3, 6, 1, 4, 1, 2, 267, 7, 6, 5}))
	follow(t, oldAlgorithmFile(asn1.ObjectIdentifier{1, 3, 6, 1, 4, 1, 22554, 5, 6, 2}))
}

func oldAlgorithmFile(oid asn1.ObjectIdentifier) []byte {
	return testenv.Must(asn1.Marshal(privateKeyInfo{Algorithm: identifier{Algorithm: oid}, Key: []byte{1}}))
}

func TestOldAlgorithmsAreNamed(t *testing.T) {
	for want, oid := range map[string]asn1.ObjectIdentifier{
		"is Dilithium,":     {1, 3, 6, 1, 4, 1, 2, 267, 7, 4, 4},
		"a draft of ML-DSA": {1, 3, 6, 1, 4, 1, 2, 267, 12, 8, 7},
		"a draft of ML-KEM": {1, 3, 6, 1, 4, 1, 22554, 5, 6, 1},
	} {
		public := testenv.Must(asn1.Marshal(publicKeyInfo{identifier{Algorithm: oid}, bitString([]byte{1})}))
		for _, err := range []error{testenv.ErrorOf(ParsePrivateKey(oldAlgorithmFile(oid))), testenv.ErrorOf(ParsePublicKey(public))} {
			expectError(t, oid.String(), err, want)
			if !errors.Is(err, ErrUnsupported) {
				t.Errorf("%v does not wrap ErrUnsupported", err)
			}
		}
	}
}

package keyfile_test

import (
	"bytes"
	"crypto"
	"embed"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/keyfile"
	"github.com/keyrace/keyrace/mldsa"
)

// The files are embedded because emulators run this test from another folder.
//
//go:embed testdata/released
var released embed.FS

func TestReleasedKeyFilesOpen(t *testing.T) {
	for name, form := range map[string]keyfile.Form{
		"ml-kem-768.seed.pem": keyfile.Seed, "ml-kem-768.expanded.der": keyfile.Expanded, "ml-kem-768.both.pem": keyfile.Both,
		"ml-dsa-44.seed.pem": keyfile.Seed, "ml-dsa-44.expanded.der": keyfile.Expanded, "ml-dsa-44.both.pem": keyfile.Both,
	} {
		t.Run(name, func(t *testing.T) {
			scheme, suffix, _ := strings.Cut(name, ".")
			read := func(suffix string) []byte {
				return testenv.Must(released.ReadFile("testdata/released/" + scheme + "." + suffix))
			}
			expect := func(suffix string, got []byte) {
				if !bytes.Equal(got, read(suffix)) {
					t.Errorf("the key does not give %s.%s", scheme, suffix)
				}
			}
			marshal := keyfile.MarshalPrivateKeyPEM
			if strings.HasSuffix(name, ".der") {
				marshal = keyfile.MarshalPrivateKey
			}
			key := testenv.Must(keyfile.ParsePrivateKey(read(suffix)))
			expect(suffix, testenv.Must(marshal(key, form)))

			var public any
			switch key := key.(type) {
			case crypto.Decapsulator:
				public = key.Encapsulator()
				expect("shared", testenv.Must(key.Decapsulate(read("ciphertext"))))
			case *mldsa.PrivateKey:
				public = key.Public()
				expect("signature", testenv.Must(key.SignDeterministic([]byte("message"), nil)))
			case *mldsa.ExpandedPrivateKey:
				public = key.Public()
				expect("signature", testenv.Must(key.SignDeterministic([]byte("message"), nil)))
			}
			expect("public.pem", testenv.Must(keyfile.MarshalPublicKeyPEM(public)))
			parsed := testenv.Must(keyfile.ParsePublicKey(read("public.pem")))
			expect("public.pem", testenv.Must(keyfile.MarshalPublicKeyPEM(parsed)))
		})
	}
}

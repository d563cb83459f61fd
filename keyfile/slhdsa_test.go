package keyfile

import (
	"bytes"
	"crypto"
	"encoding/asn1"
	"strings"
	"testing"

	body "github.com/keyrace/keyrace/internal/crypto/scheme/slhdsa"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/mldsa"
	"github.com/keyrace/keyrace/slhdsa"
)

// hashBasedKey returns a key of SHA2-128f, or of its PreHashOnly form.
func hashBasedKey(params slhdsa.Parameters) *slhdsa.PrivateKey {
	key := testenv.Must(body.SHA2_128f.Derive(testenv.Random("slhdsa").Bytes(body.SHA2_128f.SeedSize())))
	return testenv.Must(slhdsa.NewPrivateKey(params, key.Bytes()))
}

func TestSLHDSAFilesAreTheRFCs(t *testing.T) {
	key := hashBasedKey(slhdsa.SHA2_128f())
	const identifier = "\x30\x0b\x06\x09\x60\x86\x48\x01\x65\x03\x04\x03\x15"
	private := append([]byte("\x30\x52\x02\x01\x00"+identifier+"\x04\x40"), key.Bytes()...)
	if !bytes.Equal(testenv.Must(MarshalPrivateKey(key, Seed)), private) || !key.Equal(testenv.Must(ParsePrivateKey(private))) {
		t.Error("the private key differs")
	}
	file := append([]byte("\x30\x30"+identifier+"\x03\x21\x00"), key.PublicKey().Bytes()...)
	if !bytes.Equal(testenv.Must(MarshalPublicKey(key.Public())), file) || !key.PublicKey().Equal(testenv.Must(ParsePublicKey(file))) {
		t.Error("the public key differs")
	}
}

func TestBadSLHDSAKeys(t *testing.T) {
	key := hashBasedKey(slhdsa.SHA2_128f())
	parse := func(number int, contents, attached []byte) error {
		info := privateKeyInfo{Algorithm: identifier{Algorithm: nistOID(signatureGroup, number)}, Key: contents}
		if attached != nil {
			info.Version, info.Public = 1, bitString(attached)
		}
		return testenv.ErrorOf(ParsePrivateKey(testenv.Must(asn1.Marshal(info))))
	}
	if err := parse(21, key.Bytes(), key.PublicKey().Bytes()); err != nil {
		t.Error(err)
	}
	expectError(t, "attached", parse(21, key.Bytes(), flipped(key.PublicKey().Bytes(), 3)), "does not belong")
	expectError(t, "seed", parse(21, flipped(key.Bytes(), 0), nil), "root does not follow")
	expectError(t, "root", parse(21, flipped(key.Bytes(), 63), nil), "root does not follow")
	expectError(t, "other set", parse(27, key.Bytes(), nil), "root does not follow")
	expectError(t, "short", parse(21, key.Bytes()[:48], nil), "has 48 bytes; it must have 64")
	expectError(t, "form", testenv.ErrorOf(MarshalPrivateKey(key, Both)), "only the form Seed")
	expectError(t, "public", testenv.ErrorOf(MarshalPrivateKey(key.Public(), Seed)), "is a public key")
	expectError(t, "private", testenv.ErrorOf(MarshalPublicKey(key)), "is a private key")
	expectError(t, "zero", testenv.ErrorOf(MarshalPrivateKey(new(slhdsa.PrivateKey), Seed)), "zero value")
	expectError(t, "zero", testenv.ErrorOf(MarshalPublicKey(new(slhdsa.PublicKey))), "zero value")
}

// A key for pre-hashed messages has the bytes of a pure one, so only its file's identifier keeps them apart.
func TestPreHashKeysStayWhatTheyAre(t *testing.T) {
	latticeKey := func(params mldsa.Parameters) crypto.Signer {
		return testenv.Must(mldsa.NewPrivateKey(params, seedOf("ML-DSA-65")))
	}
	for _, test := range []struct {
		key       crypto.Signer
		forms     []Form
		number    int
		preHashed bool
	}{
		{latticeKey(mldsa.MLDSA65()), []Form{Seed, Expanded, Both}, 18, false},
		{latticeKey(mldsa.MLDSA65().PreHashOnly()), []Form{Seed, Expanded, Both}, 33, true},
		{hashBasedKey(slhdsa.SHA2_128f()), []Form{Seed}, 21, false},
		{hashBasedKey(slhdsa.SHA2_128f().PreHashOnly()), []Form{Seed}, 36, true},
	} {
		oid := testenv.Must(asn1.Marshal(nistOID(signatureGroup, test.number)))
		publicFile := testenv.Must(MarshalPublicKey(test.key.Public()))
		publicKey := testenv.Must(ParsePublicKey(publicFile)).(interface{ Equal(crypto.PublicKey) bool })
		for _, form := range test.forms {
			file := testenv.Must(MarshalPrivateKey(test.key, form))
			back := testenv.Must(ParsePrivateKey(file)).(crypto.Signer)
			if !bytes.Contains(file, oid) || !bytes.Contains(publicFile, oid) {
				t.Errorf("%d: a file has another identifier", test.number)
			}
			if !bytes.Equal(testenv.Must(MarshalPrivateKey(back, form)), file) || !publicKey.Equal(back.Public()) {
				t.Errorf("%d: the key changes in form %d", test.number, form)
			}
			_, err := back.Sign(nil, []byte("whole"), nil)
			if refused := err != nil && strings.Contains(err.Error(), "pre-hashed"); refused != test.preHashed {
				t.Errorf("%d: signing a whole message gives %v", test.number, err)
			}
		}
	}
}

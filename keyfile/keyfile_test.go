package keyfile

import (
	"bytes"
	"crypto"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/asn1"
	"encoding/base64"
	"encoding/binary"
	"encoding/pem"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/mldsa"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/slhdsa"
)

// names has the algorithms in their order.
var names = []string{"ML-KEM-512", "ML-KEM-768", "ML-KEM-1024", "ML-DSA-44", "ML-DSA-65", "ML-DSA-87"}

func seedOf(name string) []byte {
	if strings.Contains(name, "KEM") {
		return testenv.Random(name).Bytes(mlkem.SeedSize)
	}
	return testenv.Random(name).Bytes(mldsa.PrivateKeySize)
}

func keyOf(name string) any {
	return testenv.Must(algorithms[slices.Index(names, name)].fromSeed(seedOf(name)))
}

func publicOf(key any) any {
	if signer, ok := key.(crypto.Signer); ok {
		return signer.Public()
	}
	return key.(crypto.Decapsulator).Encapsulator()
}

func encodingsOf(key any) encodings {
	_, contents, err := describe(key)
	return *testenv.Must(contents, err)
}

func expectError(t *testing.T, name string, err error, want string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), "keyfile: ") || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", name, err, want)
	}
}

func TestRoundTrips(t *testing.T) {
	for _, name := range names {
		key := keyOf(name)
		for _, marshal := range []func(any, Form) ([]byte, error){MarshalPrivateKey, MarshalPrivateKeyPEM} {
			for _, form := range []Form{Seed, Expanded, Both} {
				file, want := testenv.Must(marshal(key, form)), encodingsOf(key)
				if form == Expanded {
					want.seed = nil
				}
				back := testenv.Must(ParsePrivateKey(file))
				if !reflect.DeepEqual(encodingsOf(back), want) || !bytes.Equal(testenv.Must(marshal(back, form)), file) {
					t.Errorf("%s changes in form %d", name, form)
				}
			}
		}
		for _, marshal := range []func(any) ([]byte, error){MarshalPublicKey, MarshalPublicKeyPEM} {
			back := testenv.Must(ParsePublicKey(testenv.Must(marshal(publicOf(key)))))
			if !reflect.DeepEqual(encodingsOf(back), encodings{public: encodingsOf(key).public}) {
				t.Errorf("%s: the public key changes", name)
			}
		}
	}
}

func TestPEMIsTheStandardLibrarys(t *testing.T) {
	random := testenv.Random("pem")
	for size := 1; size < 150; size++ {
		der := random.Bytes(size)
		text := pem.EncodeToMemory(&pem.Block{Type: privateLabel, Bytes: der})
		if !bytes.Equal(toPEM(privateLabel, der), text) || !bytes.Equal(testenv.Must(toDER(text, privateLabel)), der) {
			t.Errorf("%x is not %s", der, text)
		}
	}
	for _, text := range []string{"AAAAA", "AAAA", "AAA=", "AA==", "A==="} {
		for i := range 256 * len(text) {
			changed := []byte(text)
			changed[i/256] = byte(i)
			want, err := base64.StdEncoding.DecodeString(strings.NewReplacer("\r", "*", "\n", "*").Replace(string(changed)))
			if got, ok := decodeBase64(changed); ok != (err == nil) || ok && !bytes.Equal(got, want) {
				t.Errorf("%q gives %x, %t", changed, got, ok)
			}
		}
	}
}

func inUTF16(order binary.ByteOrder, text string) string {
	return string(testenv.Must(binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+text)))))
}

func TestPEMAsItIsSaved(t *testing.T) {
	key := keyOf("ML-DSA-44").(*mldsa.PrivateKey)
	text, public := string(testenv.Must(MarshalPrivateKeyPEM(key, Both))), string(testenv.Must(MarshalPublicKeyPEM(key.Public())))
	lines := func(end string) string { return strings.ReplaceAll(text, "\n", end) }
	for name, file := range map[string]string{
		"CRLF":                      lines("\r\n"),
		"CR":                        lines("\r"),
		"blank lines":               lines("\r\r\n\n"),
		"no last line feed":         strings.TrimSpace(text),
		"BOM":                       "\ufeff" + text,
		"two files with BOM":        "\ufeff" + public + "\ufeff" + text,
		"UTF-16LE":                  inUTF16(binary.LittleEndian, lines("\r\n")),
		"UTF-16BE":                  inUTF16(binary.BigEndian, "clé\n"+text),
		"text around":               "0 is how DER starts\nBag Attributes\n  friendlyName: cl\xe9\n" + text + "the end",
		"indented":                  "key: |\n  " + lines(" \t\n  "),
		"other blocks":              string(toPEM("CERTIFICATE", []byte{1})) + text + public,
		"after a certificate's END": strings.TrimSpace(string(toPEM("CERTIFICATE", []byte{1}))) + text,
		"between blocks":            strings.TrimSpace(public) + "\ufeff" + strings.TrimSpace(text) + public,
		"at the limit":              strings.Repeat("\n", MaxSize-len(text)) + text,
	} {
		if got, err := ParsePrivateKey([]byte(file)); err != nil || !key.Equal(got) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBadFiles(t *testing.T) {
	key := keyOf("ML-KEM-768")
	der, text := string(testenv.Must(MarshalPrivateKey(key, Seed))), string(testenv.Must(MarshalPrivateKeyPEM(key, Seed)))
	public := string(testenv.Must(MarshalPublicKeyPEM(publicOf(key))))
	for name, test := range map[string]struct{ file, want string }{
		"empty":            {"", "empty"},
		"too large":        {text + strings.Repeat("\n", MaxSize), "the limit is 1048576"},
		"prose":            {"hello", "neither PEM nor"},
		"a byte after":     {der + "\x00", "neither PEM nor"},
		"after, in PEM":    {string(toPEM(privateLabel, []byte(der+"\x00"))), "not a PKCS #8"},
		"public PEM":       {public, `its first block is "PUBLIC KEY"`},
		"public DER":       {string(testenv.Must(MarshalPublicKey(publicOf(key)))), "not a PKCS #8"},
		"two keys":         {text + text, "has 2 PRIVATE KEY blocks"},
		"cut short":        {text[:60], "damaged"},
		"bad base64":       {strings.Replace(text, "\nM", "\n*", 1) + public, "damaged"},
		"bad UTF-16":       {inUTF16(binary.LittleEndian, strings.Replace(text, "\nM", "\néM", 1)), "damaged"},
		"no dashes":        {strings.Replace(text, privateLabel+dashes, "", 1), "BEGIN line is damaged"},
		"nor line feeds":   {strings.NewReplacer(privateLabel+dashes, "", "\n", "").Replace(text), "BEGIN line is damaged"},
		"text in front":    {"key=" + text, "line of its own"},
		"the same, later":  {public + "key=" + text, "line of its own"},
		"two keys, joined": {strings.TrimSpace(text) + text, "has 2 PRIVATE KEY blocks"},
		"encrypted":        {strings.ReplaceAll(text, privateLabel, encryptedLabel), "encrypted"},
		"an extra field":   {"\x30" + string(der[1]+2) + der[2:] + "\x05\x00", "not a PKCS #8"},
	} {
		got, err := ParsePrivateKey([]byte(test.file))
		expectError(t, name, err, test.want)
		if got != nil {
			t.Errorf("%s: a key comes with the error", name)
		}
	}
	for size := range len(der) {
		expectError(t, "a prefix", testenv.ErrorOf(ParsePrivateKey([]byte(der[:size]))), "")
	}
}

func flipped(b []byte, at int) []byte {
	b = bytes.Clone(b)
	b[(at+len(b))%len(b)] ^= 1
	return b
}

var attributes = asn1.RawValue{FullBytes: []byte("\xa0\x0f\x30\x0d\x06\x03\x55\x1d\x0f\x31\x06\x03\x04\x00\x80\x00\x00")}

func TestInconsistentKeys(t *testing.T) {
	for i, name := range names {
		e, id := encodingsOf(keyOf(name)), identifier{Algorithm: algorithms[i].oid}
		seed := testenv.Must(asn1.MarshalWithParams(e.seed, seedTag))
		holding := func(value any) privateKeyInfo {
			return privateKeyInfo{Algorithm: id, Key: testenv.Must(asn1.Marshal(value))}
		}
		// The first two secret polynomials change places, so all stay in range.
		start, size := 0, 384
		if strings.Contains(name, "DSA") {
			start, size = 128, 96
		}
		swapped := slices.Concat(e.expanded[:start], e.expanded[start+size:][:size], e.expanded[start:][:size], e.expanded[start+2*size:])

		for _, test := range []struct {
			info privateKeyInfo
			want string // empty for a good key
		}{
			{privateKeyInfo{Version: 1, Algorithm: id, Key: seed, Public: bitString(e.public)}, ""},
			{privateKeyInfo{Version: 1, Algorithm: id, Key: seed, Attributes: attributes, Public: bitString(e.public)}, ""},
			{privateKeyInfo{Algorithm: id, Key: seed, Attributes: attributes}, ""},
			{privateKeyInfo{Version: 1, Algorithm: id, Key: seed, Public: bitString(flipped(e.public, -1))}, "attached public key"},
			{privateKeyInfo{Version: 1, Algorithm: id, Key: seed, Public: bitString([]byte{})}, "attached public key"},
			{privateKeyInfo{Algorithm: id, Key: seed, Public: bitString(e.public)}, "version"},
			{privateKeyInfo{Version: 2, Algorithm: id, Key: seed}, "version"},
			{privateKeyInfo{Algorithm: identifier{id.Algorithm, asn1.NullRawValue}, Key: seed}, "no parameters"},
			{privateKeyInfo{Algorithm: id, Key: append(seed, 0)}, "none of the standard forms"},
			{holding([][]byte{e.seed, e.expanded, {}}), "none of the standard forms"},
			{holding(e.seed[1:]), "it must have"},
			{holding(swapped), "not belong"},
			{holding(bothForms{e.seed[1:], e.expanded}), "it must have"},
			{holding(bothForms{e.seed, nil}), "does not follow from the seed"},
			{holding(bothForms{flipped(e.seed, 0), e.expanded}), "does not follow from the seed"},
			{holding(bothForms{e.seed, flipped(e.expanded, -1)}), "does not follow from the seed"},
		} {
			_, err := ParsePrivateKey(testenv.Must(asn1.Marshal(test.info)))
			if test.want != "" {
				expectError(t, name, err, test.want)
			} else if err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}

		parse := func(key asn1.BitString) error {
			return testenv.ErrorOf(ParsePublicKey(testenv.Must(asn1.Marshal(publicKeyInfo{id, key}))))
		}
		expectError(t, name, parse(bitString(e.public[1:])), "it must have")
		expectError(t, name, parse(asn1.BitString{Bytes: make([]byte, len(e.public)), BitLength: 8*len(e.public) - 1}), "not a PKIX")
	}
}

func TestKeysThatCannotBeWritten(t *testing.T) {
	key := keyOf("ML-KEM-512")
	seedless := testenv.Must(ParsePrivateKey(testenv.Must(MarshalPrivateKey(key, Expanded))))
	expectError(t, "seedless", testenv.ErrorOf(MarshalPrivateKeyPEM(seedless, Seed)), "no seed")
	expectError(t, "seedless", testenv.ErrorOf(MarshalPrivateKey(seedless, Both)), "no seed")
	expectError(t, "form", testenv.ErrorOf(MarshalPrivateKey(key, 3)), "no form 3")
	expectError(t, "public", testenv.ErrorOf(MarshalPrivateKey(publicOf(key), Seed)), "is a public key")
	expectError(t, "private", testenv.ErrorOf(MarshalPublicKeyPEM(key)), "is a private key")
	for _, key := range []any{nil, (*mldsa.PrivateKey)(nil), (*mlkem.EncapsulationKey768)(nil)} {
		expectError(t, "nil", testenv.ErrorOf(MarshalPublicKey(key)), "is nil")
	}
	for _, key := range []any{
		new(mldsa.PublicKey), new(mldsa.PrivateKey), new(mldsa.ExpandedPrivateKey),
		new(mlkem.EncapsulationKey512), new(mlkem.DecapsulationKey768), new(mlkem.ExpandedDecapsulationKey1024),
	} {
		expectError(t, "zero", testenv.ErrorOf(MarshalPublicKey(key)), "zero value")
		expectError(t, "zero", testenv.ErrorOf(MarshalPrivateKey(key, Expanded)), "zero value")
	}
}

func TestOtherAlgorithms(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	for _, err := range []error{
		testenv.ErrorOf(MarshalPrivateKey(key, Seed)),
		testenv.ErrorOf(MarshalPublicKey(key.Public())),
		testenv.ErrorOf(ParsePrivateKey(testenv.Must(x509.MarshalPKCS8PrivateKey(key)))),
		testenv.ErrorOf(ParsePublicKey(testenv.Must(x509.MarshalPKIXPublicKey(key.Public())))),
	} {
		if !errors.Is(err, ErrUnsupported) {
			t.Errorf("got %v", err)
		}
	}
}

// FuzzParse checks that nothing panics, and that what is read can be written again.
func FuzzParse(f *testing.F) {
	for _, name := range []string{"ML-KEM-512", "ML-DSA-44"} {
		key := keyOf(name)
		for _, form := range []Form{Seed, Expanded, Both} {
			f.Add(testenv.Must(MarshalPrivateKey(key, form)))
		}
		text := testenv.Must(MarshalPrivateKeyPEM(key, Seed))
		f.Add(text)
		f.Add([]byte(inUTF16(binary.LittleEndian, string(text))))
		f.Add(testenv.Must(MarshalPublicKey(publicOf(key))))
		f.Add(testenv.Must(MarshalPublicKeyPEM(publicOf(key))))

		var info privateKeyInfo
		testenv.Must(asn1.Unmarshal(testenv.Must(MarshalPrivateKey(key, Seed)), &info))
		info.Version, info.Attributes, info.Public = 1, attributes, bitString(encodingsOf(key).public)
		f.Add(testenv.Must(asn1.Marshal(info)))
	}
	f.Add(testenv.Must(MarshalPrivateKey(xWingKey(), Seed)))
	f.Add(testenv.Must(MarshalPublicKey(publicOf(xWingKey()))))
	f.Add(testenv.Must(MarshalPrivateKey(hashBasedKey(slhdsa.SHA2_128f()), Seed)))
	f.Add(testenv.Must(MarshalPublicKey(hashBasedKey(slhdsa.SHA2_128f().PreHashOnly()).Public())))
	f.Fuzz(func(t *testing.T, file []byte) {
		if key, err := ParsePrivateKey(file); err == nil {
			form := Seed
			if encodingsOf(key).seed == nil {
				form = Expanded
			}
			back := testenv.Must(ParsePrivateKey(testenv.Must(MarshalPrivateKeyPEM(key, form))))
			if !reflect.DeepEqual(encodingsOf(back), encodingsOf(key)) {
				t.Error("the private key changes")
			}
		}
		if key, err := ParsePublicKey(file); err == nil && !bytes.Equal(testenv.Must(MarshalPublicKey(key)), testenv.Must(toDER(file, publicLabel))) {
			t.Error("the public key has two encodings")
		}
	})
}

package chain

import (
	"bytes"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/testenv"
)

// sample returns a leaf, an intermediate and their root, and the leaf's key in PEM.
func sample(t testing.TB) (Chain, string) {
	sent, root, err := Sample("ecdsa-p256", 2)
	if err != nil {
		t.Fatal(err)
	}
	key := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: testenv.Must(x509.MarshalPKCS8PrivateKey(sent.PrivateKey))})
	return testenv.Must(FromDER(append(sent.Certificate, root.Raw))), string(key)
}

func toPEM(c ...Certificate) (text string) {
	for _, certificate := range c {
		text += string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.DER}))
	}
	return text
}

func save(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "chain.pem")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReadsChainsAsUsersHaveThem(t *testing.T) {
	c, _ := sample(t)
	clean := toPEM(c...)
	for name, text := range map[string]string{
		"clean":        clean,
		"CRLF and BOM": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":       testenv.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"indented":     "tls.crt: |\n  " + strings.ReplaceAll(clean, "\n", " \n\n  "),
		"joined":       strings.TrimSpace(toPEM(c[0])) + toPEM(c[1]) + "\ufeff" + toPEM(c[2]),
		"with text":    "subject=x\n" + toPEM(c[0]) + "-----BEGIN DH PARAMETERS-----\nAAAA\n-----END DH PARAMETERS-----\n" + toPEM(c[1:]...) + "---\n",
		"reversed":     toPEM(c[2], c[1], c[0]),
		"shuffled":     toPEM(c[1], c[0], c[2]),
		"DER":          string(slices.Concat(c[0].DER, c[1].DER, c[2].DER)),
	} {
		got, err := Read(save(t, text))
		if err != nil || toPEM(got...) != clean || len(got.Path()) != 2 || got.Host() != SampleHost {
			t.Errorf("%s: %v, %v", name, err, got.Describe())
		}
	}
	twice, err := Parse([]byte(toPEM(c[0], c[0], c[1])))
	if err != nil || toPEM(twice...) != toPEM(c[0], c[1], c[0]) || len(twice.Path()) != 2 {
		t.Errorf("a repeated leaf: %v, %v", err, twice.Describe())
	}
}

func TestRefusals(t *testing.T) {
	c, key := sample(t)
	other, _ := sample(t)
	clean, secret := toPEM(c...), strings.Split(key, "\n")[1]
	keyDER, _ := pem.Decode([]byte(key))
	for _, r := range [][2]string{
		{"", "empty"},
		{"\ufeff \r\n", "empty"},
		{key, "private key"},
		{clean + strings.ReplaceAll(key, "PRIVATE", "ENCRYPTED PRIVATE"), "private key"},
		{string(keyDER.Bytes), "private key"},
		{strings.ReplaceAll(key, "PRIVATE KEY", "CERTIFICATE"), "certificate 1 is malformed"},
		{secret, "no certificate"},
		{clean[:len(clean)-40], "certificate 3 is malformed"},
		{clean[40:], "certificate 1 is malformed"},
		{toPEM(c[0]) + strings.Replace(toPEM(c[1]), "MII", "M!I", 1), "certificate 2 is malformed"},
		{toPEM(c[0], other[0]), "one chain"},
		{strings.Repeat(clean, 4), "the limit is 10"},
		{clean + strings.Repeat("\n", MaxFileBytes), "1 MB"},
	} {
		_, err := Read(save(t, r[0]))
		if err == nil || !strings.Contains(err.Error(), r[1]) || !strings.Contains(err.Error(), "chain.pem") || strings.Contains(err.Error(), secret[:12]) {
			t.Errorf("want %q, got %v", r[1], err)
		}
	}
}

func keyOf(t *testing.T, scheme string) (*Key, bench.Implementation) {
	impl, ok := GoCode(scheme)
	if !ok {
		entry, _ := catalog.Find(scheme)
		impl = catalog.Own(entry.Scheme, entry.Code[0])
	}
	return testenv.Must(NewKey(impl)), impl
}

var reissued = [][2]string{
	{"ecdsa-p256", "ecdsa-p384"}, {"ed25519", "ecdsa-p521"}, {"rsa-1025", "rsa-2048"}, {"ml-dsa-44", "ml-dsa-87"}, {"ml-dsa-65", "ed25519"},
}

func TestReissue(t *testing.T) {
	original, _ := sample(t)
	for _, schemes := range reissued {
		leaf, _ := keyOf(t, schemes[0])
		authority, code := keyOf(t, schemes[1])
		c := testenv.Must(original.Reissue(leaf, authority))
		for i, certificate := range c {
			got, was := certificate.parsed, original[i].parsed
			if certificate.Key != schemes[min(i, 1)] || certificate.SignedWith != schemes[1] {
				t.Errorf("%v: got %+v", schemes, c.Describe()[i])
			}
			if !bytes.Equal(got.RawSubject, was.RawSubject) || len(got.Extensions) != len(was.Extensions) || !slices.Equal(got.DNSNames, was.DNSNames) {
				t.Errorf("%v: certificate %d has other names or extensions", schemes, i)
			}
			if err := code.Signer().Verify(authority.public, got.RawTBSCertificate, got.Signature); err != nil {
				t.Errorf("%v: certificate %d: %v", schemes, i, err)
			}
		}
		if _, inGo := GoCode(schemes[1]); inGo {
			if err := c[0].parsed.CheckSignatureFrom(c[1].parsed); err != nil {
				t.Errorf("%v: %v", schemes, err)
			}
		}
	}
}

func TestOpenSSLAcceptsReissuedChains(t *testing.T) {
	openssl := testenv.OpenSSLProgram(t)
	original, _ := sample(t)
	for _, schemes := range reissued {
		leaf, _ := keyOf(t, schemes[0])
		authority, _ := keyOf(t, schemes[1])
		c := testenv.Must(original.Reissue(leaf, authority))
		verify := exec.Command(openssl, "verify", "-CAfile", save(t, toPEM(c[2])), "-untrusted", save(t, toPEM(c[1])), save(t, toPEM(c[0])))
		if out, err := verify.CombinedOutput(); err != nil {
			t.Errorf("%v: %v: %s", schemes, err, out)
		}
	}
}

func TestTheUsualRSAKeysNeedNoSearch(t *testing.T) {
	for bits := range primeOffsets {
		p, q := searchStart(bits, 0), searchStart(bits, 1)
		if !p.ProbablyPrime(0) || !q.ProbablyPrime(0) || new(big.Int).Mul(p, q).BitLen() != bits {
			t.Errorf("the offsets for %d bits are wrong", bits)
		}
	}
}

// FuzzParse checks that whatever is read can be issued again.
func FuzzParse(f *testing.F) {
	c, key := sample(f)
	for _, seed := range []string{toPEM(c...), toPEM(c[2]), key, string(c[0].DER), base64.StdEncoding.EncodeToString(c[0].DER)} {
		f.Add([]byte(seed))
	}
	code, _ := GoCode("ed25519")
	signer := testenv.Must(NewKey(code))
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := Parse(text)
		if err != nil {
			return
		}
		again, err := c.Reissue(signer, signer)
		if err != nil || len(again.Describe()) != len(c) || len(c) == 0 || again.Host() != c.Host() {
			t.Errorf("%d certificates give %d: %v", len(c), len(again), err)
		}
	})
}

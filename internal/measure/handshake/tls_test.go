package handshake

import (
	"crypto/tls"
	"encoding/pem"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/keyfile"
	"github.com/keyrace/keyrace/mldsa"
)

var insecure = &tls.Config{ServerName: "localhost", InsecureSkipVerify: true}

func (c *Client) everyGroup(config *tls.Config) []bench.Implementation {
	return slices.DeleteFunc(c.TLS(config), func(impl bench.Implementation) bool { return impl.Scheme.Name == "ml-kem-1024" && !isGo127 })
}

func (c *Client) groups(schemes ...string) []bench.Implementation {
	return slices.DeleteFunc(c.TLS(insecure), func(impl bench.Implementation) bool { return !slices.Contains(schemes, impl.Scheme.Name) })
}

func TestResultsRecordTheNetwork(t *testing.T) {
	server := newServer(t, nil)
	sent, _, err := chain.Sample("ecdsa-p256", 2)
	if err != nil {
		t.Fatal(err)
	}
	server.Certificate = sent
	client := server.start(t)
	// The reply takes one packet with x25519, and two with the hybrid.
	client.Link.RTT, client.Link.Window, client.Link.MTU = 20*time.Millisecond, 1, 1700
	results, err := client.Run(t.Context(), client.groups("x25519", "x25519-ml-kem-768"), once, false)
	if err != nil {
		t.Fatal(err)
	}
	n := results.Network
	want := bench.Certificate{Subject: "CN=example.com", Issuer: "CN=CA 1", Key: "ecdsa-p256", SignedWith: "ecdsa-p256", Bytes: len(sent.Certificate[0])}
	if n.Server != client.Address || n.Protocol != "tls" || n.Link.RTT != client.Link.RTT || n.Link.BitsPerSecond != nil || len(n.Chain) != 2 || n.Chain[0] != want {
		t.Errorf("got %+v, with the link %+v", n, n.Link)
	}
	hybrid, classical := results.Results[0], results.Results[1]
	if hybrid.Handshakes.RoundTrips != 2 || classical.Handshakes.RoundTrips != 1 || hybrid.NS.Median < 40e6 {
		t.Errorf("got %+v in %v ns, and %+v", hybrid.Handshakes, hybrid.NS.Median, classical.Handshakes)
	}
	warnings := slices.DeleteFunc(results.WarningDetails, func(w bench.Warning) bool { return w.Kind != bench.WarnRoundTrip })
	if len(warnings) != 1 || !slices.Equal(warnings[0].Rows, []string{hybrid.ID}) || !strings.Contains(warnings[0].Text, "x25519-ml-kem-768 takes 2") {
		t.Errorf("the warnings are %+v", warnings)
	}
}

func TestAStalledGroupFailsItsOwnRow(t *testing.T) {
	target := newServer(t, own("ml-kem-768", "x25519")).start(t).Address
	middlebox := handleEach(t, func(near net.Conn) {
		far, err := net.Dial("tcp", target)
		if err != nil {
			return
		}
		defer far.Close()
		go func() { _, _ = io.Copy(near, far) }()
		_, _ = io.CopyN(far, near, 1000)
		_, _ = io.Copy(io.Discard, near)
	})
	for _, name := range []string{"tls", "keyrace"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			client := clientOf(middlebox)
			client.Timeout = 2 * time.Second
			impls := client.Exchanges(own("ml-kem-768", "x25519"))
			if name == "tls" {
				impls = client.groups("x25519-ml-kem-768", "x25519")
			}
			results, err := client.Run(t.Context(), impls, once, true)
			if err != nil {
				t.Fatal(err)
			}
			large, small := results.Results[0], results.Results[1]
			if !strings.Contains(large.Error, "timed out") || large.Handshakes.Failed != 1 || small.NS == nil {
				t.Errorf("got %+v and %+v", large, small)
			}
		})
	}
}

func TestAlertsAreToldApart(t *testing.T) {
	certificate := testenv.Must(SelfSigned())
	unusable := certificate
	unusable.SupportedSignatureAlgorithms = []tls.SignatureScheme{tls.Ed25519}
	for want, config := range map[string]*tls.Config{
		"no signature algorithm in common": {Certificates: []tls.Certificate{unusable}},
		"does not offer this group":        {Certificates: []tls.Certificate{certificate}, CurvePreferences: []tls.CurveID{tls.CurveP384}},
		"whatever the group":               {Certificates: []tls.Certificate{certificate}, MaxVersion: tls.VersionTLS12},
	} {
		client := clientOf(handleEach(t, func(conn net.Conn) { _ = tls.Server(conn, config).Handshake() }))
		results, err := client.Run(t.Context(), client.groups("x25519"), once, true)
		if err != nil || !strings.Contains(results.Results[0].Error, want) {
			t.Errorf("want %q, got %v, %+v", want, err, results.Results[0])
		}
	}
}

// The key is saved as OpenSSL saves it.
func TestMLDSACertificatesAndEveryGroup(t *testing.T) {
	key := testenv.Must(mldsa.GenerateKey(mldsa.MLDSA44()))
	certificate := testenv.Must(chain.FromDER(testenv.Must(SelfSigned()).Certificate))
	holder := testenv.Must(chain.NewKey(bench.Implementation{
		Scheme: bench.Scheme{Name: "ml-dsa-44"}, Signer: func() bench.Signer { return fixedKey{key: key} },
	}))
	der := testenv.Must(certificate.Reissue(holder, holder))[0].DER
	path := filepath.Join(t.TempDir(), "both.pem")
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), testenv.Must(keyfile.MarshalPrivateKeyPEM(key, keyfile.Both))...)
	if err := os.WriteFile(path, append([]byte("\ufeff"), text...), 0o600); err != nil {
		t.Fatal(err)
	}
	server := newServer(t, nil)
	pair, err := ReadKeyPair(path, path)
	if !isGo127 {
		client := server.start(t)
		results, _ := client.Run(t.Context(), client.groups("ml-kem-1024"), once, false)
		if err == nil || !strings.Contains(err.Error(), "Go 1.27") || !strings.Contains(results.Results[0].Error, "Go 1.27") {
			t.Errorf("got %v, and %+v", err, results.Results[0])
		}
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	server.Certificate = pair
	client := server.start(t)
	rows := client.mustRun(t, client.TLS(&tls.Config{ServerName: "localhost", RootCAs: testenv.Must(ReadRoots(path))}), once)
	if len(rows) != len(Groups) || client.chain[0].Key != "ml-dsa-44" {
		t.Errorf("got %d rows, and the chain %+v", len(rows), client.chain)
	}
}

type fixedKey struct {
	bench.Signer
	key *mldsa.PrivateKey
}

func (k fixedKey) GenerateKey() ([]byte, error)        { return k.key.PublicKey().Bytes(), nil }
func (k fixedKey) Sign(message []byte) ([]byte, error) { return k.key.Sign(nil, message, nil) }

package plan

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/measure/handshake"
	"github.com/keyrace/keyrace/internal/testenv"
)

// A site has a chain that crypto/x509 made, with the two sides' settings for it.
type site struct {
	scheme         string
	chain          chain.Chain
	server, client *tls.Config
}

// sites returns one for each of the schemes that this Go has.
func sites(certificates int, schemes ...string) (list []site) {
	for _, scheme := range schemes {
		sent, root, err := chain.Sample(scheme, certificates)
		if err != nil {
			continue
		}
		roots := x509.NewCertPool()
		roots.AddCert(root)
		list = append(list, site{
			scheme, testenv.Must(chain.FromDER(sent.Certificate)),
			&tls.Config{Certificates: []tls.Certificate{sent}, CurvePreferences: handshake.GroupIDs(), ClientCAs: roots},
			&tls.Config{ServerName: chain.SampleHost, RootCAs: roots, MinVersion: tls.VersionTLS13, NextProtos: webProtocols},
		})
	}
	return list
}

func (s site) offering(group tls.CurveID) *tls.Config {
	config := s.client.Clone()
	config.CurvePreferences = []tls.CurveID{group}
	return config
}

type countedConn struct {
	net.Conn
	bytes int
}

func (c *countedConn) Write(p []byte) (int, error) {
	c.bytes += len(p)
	return c.Conn.Write(p)
}

func (c *countedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.bytes += n
	return n, err
}

// serve does handshakes until the test ends, and sends one byte after each.
func serve(t *testing.T, listener net.Listener, config *tls.Config) string {
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				_, _ = tls.Server(conn, config).Write([]byte{0})
				_, _ = io.Copy(io.Discard, conn)
			}()
		}
	}()
	return listener.Addr().String()
}

func loopback() net.Listener { return testenv.Must(net.Listen("tcp", "127.0.0.1:0")) }

// realBytes returns the size of a handshake. With a cache of sessions, it waits for the ticket.
func realBytes(t *testing.T, address string, config *tls.Config) float64 {
	t.Helper()
	conn := &countedConn{Conn: testenv.Must(net.Dial("tcp", address))}
	defer conn.Close()
	secure := tls.Client(conn, config)
	err := secure.Handshake()
	if err == nil && config.ClientSessionCache != nil {
		_, err = secure.Read(make([]byte, 1))
		conn.bytes -= 1 + sealedRecordBytes
	}
	if err != nil {
		t.Fatal(err)
	}
	return float64(conn.bytes)
}

func checkBytes(t *testing.T, name string, planned int, actual, tolerance float64) {
	t.Helper()
	t.Logf("%s: planned %d bytes, real %.0f (%+.2f %%)", name, planned, actual, 100*(float64(planned)/actual-1))
	if !near(float64(planned), actual, tolerance) {
		t.Fail()
	}
}

// The plan starts from an ECDSA chain, so its other certificates are its own work.
func TestBytesAgainstGo(t *testing.T) {
	schemes := []string{"ecdsa-p256", "ecdsa-p384", "rsa-2048", "ed25519", "ml-dsa-44", "ml-dsa-65", "ml-dsa-87"}
	s := service(schemes...)
	s.Certificates = 3
	p := priced(t, s, madeUpTimes())
	for _, site := range sites(3, schemes...) {
		address := serve(t, loopback(), site.server)
		for _, g := range where(handshake.Groups, handshake.Group.InThisGo) {
			checkBytes(t, g.Scheme+" "+site.scheme, p.option(g.Scheme, site.scheme).Bytes, realBytes(t, address, site.offering(g.ID)), 0.01)
		}
	}
}

func TestBytesWithClientCertificatesAndResumption(t *testing.T) {
	for _, site := range sites(2, "ecdsa-p256", "ml-dsa-44") {
		for _, clientCertificates := range []int{0, 2} {
			s := service(site.scheme)
			s.ClientCertificates, s.Resumed = clientCertificates, 0.25
			server, client := site.server.Clone(), site.offering(tls.X25519MLKEM768)
			client.ClientSessionCache = tls.NewLRUClientSessionCache(1)
			if clientCertificates > 0 {
				server.ClientAuth, client.Certificates = tls.RequireAndVerifyClientCert, server.Certificates
			}
			address := serve(t, loopback(), server)
			full := realBytes(t, address, client)
			resumed := realBytes(t, address, client)
			planned := priced(t, s, madeUpTimes()).option(HybridGroup, site.scheme).Bytes
			checkBytes(t, fmt.Sprint(site.scheme, ", client certificates: ", clientCertificates), planned, 0.75*full+0.25*resumed, 0.02)
		}
	}
}

// OpenSSL makes the chains here, and is the server for its own client and for Go's.
func TestBytesAgainstOpenSSL(t *testing.T) {
	program := testenv.OpenSSLProgram(t)
	for scheme, key := range map[string]string{"ecdsa-p256": "ec -pkeyopt group:P-256", "rsa-2048": "rsa:2048", "ml-dsa-44": "ml-dsa-44", "ml-dsa-87": "ml-dsa-87"} {
		folder := t.TempDir()
		ctx, stop := context.WithCancel(t.Context())
		openssl := func(args string) *exec.Cmd {
			cmd := exec.CommandContext(ctx, program, strings.Fields(args)...)
			cmd.Dir, cmd.Env = folder, append(os.Environ(), "OPENSSL_CONF="+os.DevNull)
			return cmd
		}
		for _, args := range []string{
			"-subj /CN=Root -keyout root.key -out root.pem",
			"-subj /CN=CA -keyout ca.key -out ca.pem -CA root.pem -CAkey root.key -addext basicConstraints=CA:true",
			"-subj /CN=example.com -keyout leaf.key -out leaf.pem -CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:example.com",
		} {
			if out, err := openssl("req -x509 -noenc -newkey " + key + " " + args).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
		}
		s := service(scheme)
		for _, name := range []string{"leaf.pem", "ca.pem"} {
			block, _ := pem.Decode(testenv.Must(os.ReadFile(filepath.Join(folder, name))))
			s.Chain = append(s.Chain, testenv.Must(chain.FromDER([][]byte{block.Bytes}))...)
		}
		p := priced(t, s, madeUpTimes())
		server := openssl("s_server -accept 127.0.0.1:0 -www -key leaf.key -cert leaf.pem -cert_chain ca.pem -num_tickets 0")
		address := startOpenSSL(t, server)
		for group, id := range map[string]tls.CurveID{ClassicalGroup: tls.X25519, HybridGroup: tls.X25519MLKEM768} {
			planned := p.option(group, scheme).Bytes
			if _, inGo := chain.GoCode(scheme); inGo {
				config := &tls.Config{ServerName: "example.com", InsecureSkipVerify: true, MinVersion: tls.VersionTLS13, CurvePreferences: []tls.CurveID{id}}
				checkBytes(t, group+" "+scheme+", Go's client", planned, realBytes(t, address, config), 0.03)
			}
			out, err := openssl("s_client -tls1_3 -servername example.com -connect " + address + " -groups " + id.String()).CombinedOutput()
			counts := regexp.MustCompile(`has read (\d+) bytes and written (\d+)`).FindStringSubmatch(string(out))
			if err != nil || counts == nil {
				t.Fatalf("%v: %s", err, out)
			}
			total := testenv.Must(strconv.Atoi(counts[1])) + testenv.Must(strconv.Atoi(counts[2]))
			checkBytes(t, group+" "+scheme+", OpenSSL's client", planned, float64(total), 0.03)
		}
		stop()
		_ = server.Wait()
	}
}

func startOpenSSL(t *testing.T, server *exec.Cmd) (address string) {
	out := testenv.Must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	for lines, found := bufio.NewScanner(out), false; !found && lines.Scan(); {
		address, found = strings.CutPrefix(lines.Text(), "ACCEPT ")
	}
	go func() { _, _ = io.Copy(io.Discard, out) }()
	return address
}

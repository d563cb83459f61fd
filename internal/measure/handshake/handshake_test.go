package handshake

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/testenv"
)

var once = bench.Options{Time: time.Millisecond, Rounds: 1}

func own(schemes ...string) []bench.Implementation {
	return slices.DeleteFunc(Exchanges(catalog.OwnImplementations()), func(impl bench.Implementation) bool {
		return !slices.Contains(schemes, impl.Scheme.Name)
	})
}

func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

// handleEach returns the address of a server that passes each connection to handle.
func handleEach(t *testing.T, handle func(net.Conn)) string {
	listener := listen(t)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() { defer conn.Close(); handle(conn) }()
		}
	}()
	return listener.Addr().String()
}

func newServer(t *testing.T, impls []bench.Implementation) *Server {
	t.Helper()
	certificate, err := SelfSigned()
	if err != nil {
		t.Fatal(err)
	}
	return &Server{
		Implementations: impls, Refusal: func(string) string { return "not today" },
		Certificate: certificate, Timeout: time.Minute, MaxConnections: 1500,
	}
}

func (s *Server) start(t *testing.T) *Client {
	listener, done := listen(t), make(chan bool)
	go func() { s.Serve(t.Context(), listener); close(done) }()
	t.Cleanup(func() { <-done })
	return clientOf(listener.Addr().String())
}

func clientOf(address string) *Client {
	return &Client{Address: address, Timeout: time.Minute, Link: link.Link{MTU: 1500, HeaderBytes: 40}}
}

func (c *Client) mustRun(t *testing.T, impls []bench.Implementation, options bench.Options) []*bench.Result {
	t.Helper()
	results, err := c.Run(context.Background(), impls, options, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range results.Failed() {
		t.Fatal(row.Error)
	}
	return results.Results
}

// A waitingKEM takes its time over encapsulation. Every fourth call ends in fault, or
// if that is nil, gives a wrong secret.
type waitingKEM struct {
	bench.KEM
	calls *atomic.Int32
	fault error
}

func (k waitingKEM) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	time.Sleep(20 * time.Millisecond)
	shared, ciphertext, err = k.KEM.Encapsulate(public)
	if k.calls.Add(1)%4 == 0 {
		return nil, ciphertext, k.fault
	}
	return shared, ciphertext, err
}

func serveWaitingKEM(t *testing.T, calls *atomic.Int32, fault error) *Client {
	served := own("ml-kem-768")
	plain := served[0].KEM
	served[0].KEM = func() bench.KEM { return waitingKEM{plain(), calls, fault} }
	return newServer(t, served).start(t)
}

func TestWallTimeBytesAndFailures(t *testing.T) {
	calls := new(atomic.Int32)
	client := serveWaitingKEM(t, calls, errors.New("the server drops this connection"))
	row := client.mustRun(t, client.Exchanges(own("ml-kem-768")), bench.Options{Time: time.Millisecond, Rounds: 3, Threads: []int{2}})[0]
	h := row.Handshakes
	if row.NS.Median < 20e6 || *h.P99 < row.NS.Median || *row.OpsPerSecond >= 2e9/row.NS.Median || row.Clock != bench.WallClock {
		t.Errorf("a server that waits 20 ms reads %v ns, p99 %v, %v a second", row.NS.Median, *h.P99, *row.OpsPerSecond)
	}
	if h.SentBytes != 1184 || h.ReceivedBytes != 1088 || h.Failed != int(calls.Load()/4) || h.Failed == 0 || h.FirstFailure == "" {
		t.Errorf("%+v, after %d calls", h, calls.Load())
	}
	if want := bench.Summarize(row.Samples); row.NS.Median != want.Median || row.NS.Mean != want.Mean {
		t.Errorf("the row reads %+v, but its slices give %+v", row.NS, want)
	}
}

func TestOneWrongSecretFailsTheRow(t *testing.T) {
	client := serveWaitingKEM(t, new(atomic.Int32), nil)
	results, err := client.Run(t.Context(), client.Exchanges(own("ml-kem-768")), bench.Options{Time: time.Millisecond, Rounds: 6}, true)
	if err != nil {
		t.Fatal(err)
	}
	if row := results.Results[0]; !strings.Contains(row.Error, "disagree") || row.NS != nil || row.Handshakes.P99 != nil {
		t.Errorf("got %+v", row)
	}
}

func TestRefusals(t *testing.T) {
	client := newServer(t, own("ml-kem-512")).start(t)
	for lenient, failed := range map[bool]int{true: 0, false: 1} {
		results, err := client.Run(context.Background(), client.Exchanges(own("ml-kem-512", "newhope")), once, lenient)
		if err != nil || len(results.Failed()) != failed || len(results.Results) != 1+failed ||
			strings.Contains(strings.Join(results.Warnings, ""), "refuses: not today") != lenient {
			t.Errorf("lenient %t: %v, %+v", lenient, err, results)
		}
	}
}

func TestTLS(t *testing.T) {
	server := newServer(t, nil)
	client := server.start(t)
	if _, err := client.Run(context.Background(), client.TLS(&tls.Config{ServerName: "localhost"}), once, true); err == nil || !strings.Contains(err.Error(), "--insecure") {
		t.Errorf("an unknown certificate gives %v", err)
	}
	certificate, err := x509.ParseCertificate(server.Certificate.Certificate[0])
	if err != nil {
		t.Fatal(err)
	}
	config := &tls.Config{ServerName: "localhost", RootCAs: x509.NewCertPool()}
	config.RootCAs.AddCert(certificate)
	rows := client.mustRun(t, client.everyGroup(config), once)
	if len(rows) != len(GroupIDs()) {
		t.Errorf("got %d rows", len(rows))
	}
	for _, row := range rows {
		// Each hello has one key share, and about the same else.
		entry, _ := catalog.Find(row.Scheme)
		if rest := row.Handshakes.SentBytes - entry.PublicBytes; row.Handshakes.RoundTrips != 1 || rest < 150 || rest > 400 {
			t.Errorf("%s sends %d bytes beside its key", row.Scheme, rest)
		}
	}
}

func TestABadServerEndsTheRunAtOnce(t *testing.T) {
	for want, handle := range map[string]func(net.Conn){
		"did not answer": func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) },
		"does not speak": func(conn net.Conn) {
			_, _ = io.WriteString(conn, "SSH-2.0-other\r\n")
			_, _ = io.Copy(io.Discard, conn)
		},
	} {
		for _, secure := range []bool{false, true} {
			var connections atomic.Int32
			client := clientOf(handleEach(t, func(conn net.Conn) { connections.Add(1); handle(conn) }))
			if want == "did not answer" {
				client.Timeout = 300 * time.Millisecond
			}
			impls := client.Exchanges(own("ml-kem-512", "newhope"))
			if secure {
				impls = client.TLS(&tls.Config{ServerName: "localhost"})
			}
			if _, err := client.Run(context.Background(), impls, once, true); err == nil || !strings.Contains(err.Error(), want) || connections.Load() > 1 {
				t.Errorf("got %v after %d connections, want %q", err, connections.Load(), want)
			}
		}
	}
}

func dial(t *testing.T, address string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

func TestAThousandBadConnections(t *testing.T) {
	if testing.Short() {
		t.Skip("this opens 2000 sockets")
	}
	server, random := newServer(t, own("ml-kem-768")), testenv.Random("rubbish")
	client := server.start(t)
	held := 0
	for i := range 1250 {
		// The third is a TLS record that promises a hello of 64 kB.
		opening := [][]byte{
			nil, []byte("keyrace/1 ml-kem-768 keyrace\nhalf a key"),
			append([]byte{tlsRecord, 3, 1, 0x40, 0, 1, 0, 0xff, 0xff}, random.Bytes(0x4000-4)...),
			[]byte("no end of line"), random.Bytes(2000),
		}[i%5]
		if _, err := dial(t, client.Address).Write(opening); err == nil && i%5 < 4 {
			held++
		}
	}
	client.mustRun(t, client.Exchanges(own("ml-kem-768")), once)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	if held < 1000 || memory.Sys > 200<<20 {
		t.Errorf("%d connections take %d MB", held, memory.Sys>>20)
	}
}

func TestLimitsOnConnections(t *testing.T) {
	crowded, impatient := newServer(t, own("ml-kem-512")), newServer(t, nil)
	crowded.MaxConnections, impatient.Timeout = 2, 50*time.Millisecond
	client := crowded.start(t)
	oldest, silent := dial(t, client.Address), dial(t, impatient.start(t).Address)
	dial(t, client.Address)
	client.mustRun(t, client.Exchanges(own("ml-kem-512")), once)
	for name, conn := range map[string]net.Conn{"the oldest": oldest, "a silent": silent} {
		_ = conn.SetDeadline(time.Now().Add(greetingTime / 2))
		if _, err := conn.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			t.Errorf("%s connection: %v", name, err)
		}
	}
}

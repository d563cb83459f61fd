// Package tlsload measures the CPU time that crypto/tls spends on a handshake in a
// busy server and in its client. Each side is a process of its own, and they talk TCP
// on loopback, so the times include the kernel, the scheduler and garbage collection.
package tlsload

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"io"
	"net"
	"time"

	"github.com/keyrace/keyrace/internal/measure/handshake"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// timeout limits one handshake, and the server's wait for it.
const timeout = 30 * time.Second

// An identity is a chain and its key in PKCS #8.
type identity struct {
	Chain [][]byte
	Key   []byte
}

// A request is one line of JSON from the parent. It opens a port with an identity, or else
// asks for the CPU time once so many more connections have ended.
type request struct {
	Listen *identity
	Await  int
}

type reply struct {
	Address string
	CPU     time.Duration
}

// Serve is the server's process. It answers its parent's requests until they end.
func Serve(requests io.Reader, replies io.Writer) error {
	decoder, encoder := json.NewDecoder(requests), json.NewEncoder(replies)
	// The buffer lets a handler end without waking this goroutine, which no real server would.
	ended := make(chan struct{}, 1<<20)
	for {
		var r request
		err := decoder.Decode(&r)
		if errors.Is(err, io.EOF) {
			return nil
		}
		var answer reply
		if err == nil && r.Listen != nil {
			answer.Address, err = listen(r.Listen, ended)
		}
		if err != nil {
			return err
		}
		for range r.Await {
			select {
			case <-ended:
			case <-time.After(timeout):
				return errors.New("a connection did not end")
			}
		}
		answer.CPU = stopwatch.OS.ProcessCPU()
		if err := encoder.Encode(answer); err != nil {
			return err
		}
	}
}

// listen serves handshakes on a new port for as long as the process lives.
func listen(id *identity, ended chan<- struct{}) (address string, err error) {
	key, err := x509.ParsePKCS8PrivateKey(id.Key)
	if err != nil {
		return "", err
	}
	leaf, err := x509.ParseCertificate(id.Chain[0])
	if err != nil {
		return "", err
	}
	config := &tls.Config{
		Certificates: []tls.Certificate{{Certificate: id.Chain, PrivateKey: key, Leaf: leaf}}, CurvePreferences: handshake.GroupIDs(),
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return // The client's next handshake times out, and says so.
			}
			go func() {
				serveOne(tls.Server(conn, config))
				ended <- struct{}{}
			}()
		}
	}()
	return listener.Addr().String(), nil
}

// serveOne does a handshake, and waits as for a request until the client closes. Any fault is for the client to report.
func serveOne(conn *tls.Conn) {
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(timeout))
	_, _ = conn.Read(make([]byte, 1))
}

package handshake

import (
	"bufio"
	"io"
	"net"
	"strings"
	"testing"
	"time"
)

// FuzzExchange checks that the server answers only a whole, well-formed request.
func FuzzExchange(f *testing.F) {
	server := &Server{Implementations: own("ml-kem-512", "ecdh-p256", "newhope"), Refusal: func(string) string { return "no" }}
	f.Add("keyrace/1 ml-kem-512 go\n" + strings.Repeat("\x01", 800))
	f.Add("keyrace/1 ecdh-p256 \n\x04" + strings.Repeat("\xff", 64))
	f.Fuzz(func(t *testing.T, request string) {
		var reply strings.Builder
		err := server.exchange(bufio.NewReaderSize(strings.NewReader(request), maxLine), &reply)
		if reply.Len() > 0 && !strings.HasPrefix(request, greeting+" ") || err != nil && reply.Len() > len("ok\n") {
			t.Errorf("the reply is %q, with the error %v", reply.String(), err)
		}
	})
}

// A recording is a connection to a server that sends a line, and then the rest.
type recording struct {
	net.Conn
	replies io.Reader
}

func (r recording) Read(p []byte) (int, error) { return r.replies.Read(p) }
func (recording) Write(p []byte) (int, error)  { return len(p), nil }
func (recording) SetDeadline(time.Time) error  { return nil }

// FuzzReply checks that the client counts no handshake with a server that did
// not use its key.
func FuzzReply(f *testing.F) {
	impls := own("ml-kem-512", "ecdh-p256", "newhope")
	for i, impl := range impls {
		f.Add(uint8(i), "ok\n", strings.Repeat("\x04", int(impl.Scheme.CiphertextBytes)+receiptBytes))
	}
	f.Add(uint8(0), "no reason\n", "")
	f.Add(uint8(0), strings.Repeat("x", maxLine), "\n")
	f.Fuzz(func(t *testing.T, scheme uint8, line, rest string) {
		s := &session{Conn: recording{replies: io.MultiReader(strings.NewReader(line), strings.NewReader(rest))}, ctx: t.Context()}
		if err := s.timeExchange(impls[int(scheme)%len(impls)]); err == nil || len(err.Error()) > 2*maxLine {
			t.Errorf("the error is %v", err)
		}
	})
}

package handshake

import (
	"bufio"
	"container/list"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/keyrace/keyrace/bench"
)

const (
	// greetingTime is how long a new connection may stay silent.
	greetingTime = 10 * time.Second
	// tlsRecord is the first byte of every TLS handshake.
	tlsRecord = 0x16
)

// A Server answers both keyrace's protocol and TLS, on one port.
type Server struct {
	// Implementations are the key exchanges on offer. A client gets the impl that
	// it asks for, or else the first of the scheme.
	Implementations []bench.Implementation
	// Refusal says why a scheme is not on offer.
	Refusal     func(scheme string) string
	Certificate tls.Certificate
	// Timeout limits the whole life of a connection.
	Timeout time.Duration
	// MaxConnections limits how many are open. Past it, the oldest is dropped, so
	// that silent ones cannot shut others out.
	MaxConnections int

	mu   sync.Mutex
	open list.List
}

// Serve accepts connections until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	stopWatching := context.AfterFunc(ctx, func() { _ = listener.Close() })
	defer stopWatching()
	config := &tls.Config{
		Certificates: []tls.Certificate{s.Certificate}, MinVersion: tls.VersionTLS13, SessionTicketsDisabled: true,
		CurvePreferences: GroupIDs(),
	}
	var handlers sync.WaitGroup
	defer handlers.Wait()
	defer s.closeOldest(0)
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			// Most likely the process is out of file descriptors: make room.
			s.closeOldest(s.count() - 1)
			time.Sleep(10 * time.Millisecond)
			continue
		}
		s.closeOldest(s.MaxConnections - 1)
		forget := s.track(conn)
		handlers.Go(func() {
			defer forget()
			_ = s.handle(conn, config) // A client's fault is for the client to report.
		})
	}
}

func (s *Server) track(conn net.Conn) (forget func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	element := s.open.PushBack(conn)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		_ = s.open.Remove(element).(net.Conn).Close()
	}
}

func (s *Server) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open.Len()
}

// closeOldest closes the oldest connections until at most n are left.
func (s *Server) closeOldest(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.open.Len() > max(n, 0) {
		_ = s.open.Remove(s.open.Front()).(net.Conn).Close()
	}
}

func (s *Server) handle(conn net.Conn, config *tls.Config) error {
	start, reader := time.Now(), bufio.NewReaderSize(conn, maxLine)
	if err := conn.SetDeadline(start.Add(min(greetingTime, s.Timeout))); err != nil {
		return err
	}
	first, err := reader.Peek(1)
	if err != nil {
		return err
	}
	if err := conn.SetDeadline(start.Add(s.Timeout)); err != nil {
		return err
	}
	if first[0] == tlsRecord {
		secure := tls.Server(peekedConn{conn, reader}, config)
		defer secure.Close()
		return secure.Handshake()
	}
	return s.exchange(reader, conn)
}

// A peekedConn reads through the buffer that holds its first bytes.
type peekedConn struct {
	net.Conn
	reader io.Reader
}

func (c peekedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

// exchange is the server's side of keyrace's protocol.
func (s *Server) exchange(r *bufio.Reader, w io.Writer) error {
	line, err := readLine(r)
	if err != nil {
		return err
	}
	words := strings.Split(line, " ")
	if len(words) != 3 || words[0] != greeting {
		return errNotKeyrace
	}
	impl := s.find(words[1], words[2])
	if impl == nil {
		_, err := fmt.Fprintf(w, "no %s\n", s.Refusal(words[1]))
		return err
	}
	if _, err := io.WriteString(w, "ok\n"); err != nil {
		return err
	}
	public := make([]byte, impl.Scheme.PublicBytes)
	if _, err := io.ReadFull(r, public); err != nil {
		return err
	}
	shared, ciphertext, err := impl.KEM().Encapsulate(public)
	if err != nil {
		return err
	}
	_, err = w.Write(slices.Concat(ciphertext, receipt(shared)))
	return err
}

// find returns the scheme's implementation of that name, or else its first, or nil.
func (s *Server) find(scheme, name string) *bench.Implementation {
	var first *bench.Implementation
	for i := range s.Implementations {
		impl := &s.Implementations[i]
		if impl.Scheme.Name != scheme {
			continue
		}
		if impl.Name == name {
			return impl
		}
		if first == nil {
			first = impl
		}
	}
	return first
}

// Offer sets the key exchanges on offer. Unless withSlow is set, it leaves out those
// whose key generation searches for primes, which could tie the server up.
func (s *Server) Offer(impls []bench.Implementation, withSlow bool) error {
	leftOut := map[string]bool{}
	for _, impl := range Exchanges(impls) {
		if withSlow || !slices.Contains(impl.Scheme.RandomOps, bench.OpKeygen) {
			s.Implementations = append(s.Implementations, impl)
		} else {
			leftOut[impl.Scheme.Name] = true
		}
	}
	s.Refusal = func(scheme string) string {
		if leftOut[scheme] {
			return "its key generation is too slow to offer by default; name the scheme to keyrace serve"
		}
		return "it does not offer that scheme"
	}
	if len(s.Implementations) == 0 {
		return errors.New("none of those schemes is a key exchange with Go code")
	}
	return nil
}

// Exchanges returns those of impls that can take part in keyrace's protocol: the
// plain variant of each key exchange that runs in this process.
func Exchanges(impls []bench.Implementation) []bench.Implementation {
	return slices.DeleteFunc(slices.Clone(impls), func(impl bench.Implementation) bool {
		return impl.KEM == nil || impl.Timer != nil || impl.Variant != "" || impl.Dialect != ""
	})
}

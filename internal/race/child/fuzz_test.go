package child

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv"
)

// A limitedKEM agrees on one secret for a few calls, and then fails, so that no
// request keeps it busy for long.
type limitedKEM struct{ calls *atomic.Int32 }

func (k limitedKEM) GenerateKey() ([]byte, error) {
	calls := k.calls.Add(1)
	if calls > 200 {
		return nil, errors.New("too many calls")
	}
	return []byte("bytes"), nil
}

func (k limitedKEM) Encapsulate([]byte) (shared, ciphertext []byte, err error) {
	shared, err = k.GenerateKey()
	return shared, shared, err
}

func (k limitedKEM) Decapsulate([]byte) ([]byte, error) { return k.GenerateKey() }

func limitedServer() *server {
	kem := limitedKEM{new(atomic.Int32)}
	impl := bench.Implementation{Scheme: bench.Scheme{Name: "s"}, Name: "i", KEM: func() bench.KEM { return kem }}
	return &server{impls: []bench.Implementation{impl}, timers: []bench.Timer{bench.NewTimer(impl, nil)}, parties: map[string]any{}}
}

// FuzzFraming checks that a message has one encoding.
func FuzzFraming(f *testing.F) {
	f.Add([]byte("\x02\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00ok"))
	f.Add([]byte("\x01\x00\x00\x00\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := readMessage(bytes.NewReader(data))
		if err != nil {
			return
		}
		var again bytes.Buffer
		err = m.writeTo(&again)
		if err != nil || len(m) == 0 || !bytes.HasPrefix(data, again.Bytes()) {
			t.Errorf("read %q, which is written as %q", m, again.Bytes())
		}
	})
}

// FuzzRequests checks that the child answers anything, and lives on. Each line is a request.
func FuzzRequests(f *testing.F) {
	f.Add("list\ntime 0 exchange 2 2\nrelease 0")
	f.Add("keygen 1 0 kem\nencaps 2 0 kem bytes\ndecaps 1 0 kem bytes\nclose 1\nsign 2 0 signature text")
	f.Add("memory 0 keygen 1\ntime 0 keygen 1 99999999999\ntime 7\n")
	f.Fuzz(func(t *testing.T, script string) {
		s := limitedServer()
		for line := range strings.SplitSeq(script, "\n") {
			if reply := s.answer(words(strings.Split(line, " ")...)); len(reply) == 0 || len(reply[0]) > 0 && len(reply) > 1 {
				t.Errorf("%q gets the reply %q", line, reply)
			}
		}
		if reply := s.answer(words("list")); len(reply) != 2 {
			t.Errorf("at the end, list gets the reply %q", reply)
		}
	})
}

// A fakeChild is a child whose replies are well framed, but say whatever it was told to.
type fakeChild struct {
	answers map[string]string
	replies bytes.Buffer
}

func (c *fakeChild) Write(data []byte) (int, error) {
	request, err := readMessage(bytes.NewReader(data))
	if err != nil {
		return 0, err
	}
	verb, reply := string(request[0]), words("")
	switch answer, told := c.answers[verb]; {
	case told:
		reply = words("", answer)
	case verb == bench.OpEncaps:
		reply = words("", "bytes", "bytes")
	case verb != bench.OpVerify && verb != "close" && verb != "release":
		reply = words("", "bytes")
	}
	return len(data), reply.writeTo(&c.replies)
}

// FuzzReplies checks that a race over whatever a child says gives results that can be saved.
func FuzzReplies(f *testing.F) {
	f.Add(string(limitedServer().answer(words("list"))[1]), "1000000", `{"heap_bytes": 1}`, "bytes")
	f.Add(`[{"Scheme": {"name": "s"}, "Name": "i", "Ops": ["sign"], "Roles": ["signature", "encryption"]}]`, "0", "null", "")
	testenv.Fuzz(f, func(t *testing.T, list, elapsed, memory, secret string) {
		c := &fakeChild{answers: map[string]string{"list": list, "time": elapsed, "memory": memory, bench.OpDecaps: secret}}
		p := &Process{cmd: new(exec.Cmd), requests: c, replies: bufio.NewReader(&c.replies), stderr: new(prefixWriter)}
		impls, err := p.Implementations(t.Context())
		if err != nil {
			return
		}
		results, err := bench.Run(t.Context(), impls, bench.Options{Time: time.Nanosecond, Rounds: 1})
		if err != nil {
			return
		}
		if _, err := json.Marshal(results); err != nil {
			t.Error(err)
		}
	})
}

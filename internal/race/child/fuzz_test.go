package child

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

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
	return newServer([]bench.Implementation{impl})
}

// FuzzReply checks the reader of a child's output, and of each kind of reply in it.
func FuzzReply(f *testing.F) {
	f.Add("ok 00ff -\r\n")
	f.Add("\uFEFFok wall=1e3 cpu=900 collections=1 heap=5 stack=7\n")
	f.Add("error \xff\nok\n")
	f.Add("ok " + strings.Repeat("0", 300))
	f.Fuzz(func(t *testing.T, output string) {
		words, err := readReply(bufio.NewReaderSize(strings.NewReader(output), 128), 256)
		if err != nil {
			if !utf8.ValidString(err.Error()) {
				t.Errorf("the error %q is not text", err)
			}
			return
		}
		if len(strings.Join(words, " ")) > 256 {
			t.Error("a reply over the limit was taken")
		}
		if results, _ := decodeAll(words, len(words)); len(results) > 0 && !strings.EqualFold(Encode(results[0]), words[0]) {
			t.Errorf("%q is read as %x", words[0], results[0])
		}
		fields, _ := ParseFields(words)
		r, _ := parseReading(fields)
		memory, _ := parseMemory(fields, 3)
		batch := batchOf([]reading{r})
		if _, err := json.Marshal([]any{memory, batch, batchOf([]reading{r, r})}); err != nil || min(batch.Time, batch.Idle) < 0 {
			t.Errorf("the batch is %+v, and saving it gives %v", batch, err)
		}
	})
}

// FuzzRequests checks that the child answers anything with one line, and lives on. Each line is a request.
func FuzzRequests(f *testing.F) {
	f.Add("hello 1\nlist\nbatch 0 exchange 2 32 2\nrelease 0 32")
	f.Add("keygen 0/kem 1\nencaps 0/kem 00\ndecaps 0/kem 1 -\nforget 0/kem 1\nsign 0/signature 2 text")
	f.Add("memory 0 keygen 1 5\nbatch 0 keygen 1 32 99999999999\nbatch 7\n")
	f.Fuzz(func(t *testing.T, script string) {
		s := limitedServer()
		for line := range strings.SplitSeq(script, "\n") {
			reply := s.answer(line)
			_, err := readReply(bufio.NewReader(strings.NewReader(reply)), defaultMaxReply)
			if err != nil && !IsRefusal(err) && !errors.Is(err, ErrUnknown) {
				t.Errorf("%q gets the reply %q", line, reply)
			}
		}
		if reply := s.answer("list"); !strings.HasPrefix(reply, "ok ") {
			t.Errorf("at the end, list gets the reply %q", reply)
		}
	})
}

// fakeChild returns a process whose replies are well formed, but say whatever it was told to.
func fakeChild(t *testing.T, answers map[string]string) *Process {
	requests, input, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	output, replies, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	child := &running{input: input, output: output, replies: bufio.NewReader(output), stderr: new(lastWords), ended: make(chan struct{})}
	close(child.ended)
	t.Cleanup(child.closePipes)
	go func() {
		defer requests.Close()
		defer replies.Close()
		reader := bufio.NewReader(requests)
		for request, err := reader.ReadString('\n'); err == nil; request, err = reader.ReadString('\n') {
			verb, _ := cutWord(request)
			fmt.Fprintln(replies, "ok", answers[verb])
		}
	}()
	return &Process{running: child, Command: func() *exec.Cmd { return &exec.Cmd{Err: errors.New("it does not start again")} }}
}

// FuzzReplies checks that a race over whatever a child says gives results that can be saved.
func FuzzReplies(f *testing.F) {
	list, _ := json.Marshal(limitedServer().describe())
	f.Add(list, []byte(`{"Time": 1000000}`), "heap=1", []byte{1})
	f.Add([]byte(`[{"Scheme": {"name": "s"}, "Name": "i", "Ops": ["sign"], "Roles": ["signature", "encryption"]}]`), []byte("0"), "", []byte{})
	testenv.Fuzz(f, func(t *testing.T, list, batch []byte, memory string, secret []byte) {
		p := fakeChild(t, map[string]string{
			"list": Encode(list), "batch": Encode(batch), "memory": strings.ReplaceAll(memory, "\n", " "),
			"keygen": "01", "encaps": "01 01", "decaps": Encode(secret), "encrypt": "01", "decrypt": Encode(secret), "sign": "01",
		})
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

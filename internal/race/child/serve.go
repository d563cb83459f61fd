package child

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// Serve is the child's end. It returns as soon as the requests end, even in the
// middle of an op, and the process should then exit.
func Serve(impls []bench.Implementation, requests io.Reader, replies io.Writer) error {
	s := newServer(impls)
	queue := make(chan string)
	defer close(queue)
	go func() {
		for request := range queue {
			// If the parent cannot be answered it is gone, and the requests end too.
			_, _ = io.WriteString(replies, s.answer(request))
		}
	}()
	reader := bufio.NewReader(requests)
	for {
		request, err := reader.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		queue <- request
	}
}

// Refuse is the child's end when it has nothing to serve. It answers the first
// request with the reason.
func Refuse(reason error, requests io.Reader, replies io.Writer) error {
	if _, err := bufio.NewReader(requests).ReadString('\n'); err != nil {
		return err
	}
	_, err := io.WriteString(replies, errorReply(reason.Error()))
	return err
}

func errorReply(text string) string {
	return replyError + " " + strings.ReplaceAll(text, "\n", " ") + "\n"
}

type server struct {
	impls  []bench.Implementation
	timers map[timerID]bench.Timer
	// parties has those that hold a key by its number, and the others by their scheme's word.
	parties map[string]any
}

type timerID struct{ impl, messageBytes int }

func newServer(impls []bench.Implementation) *server {
	return &server{impls: impls, timers: map[timerID]bench.Timer{}, parties: map[string]any{}}
}

// answer never panics: a contestant's panic, or a request with missing words or
// a wrong index, is reported as that request's failure.
func (s *server) answer(request string) (reply string) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = errorReply(fmt.Sprint("panic: ", cause))
		}
	}()
	words := strings.Fields(request)
	results, err := s.dispatch(words[0], words[1:])
	switch {
	case errors.Is(err, ErrUnknown):
		return replyUnknown + "\n"
	case err != nil:
		return errorReply(err.Error())
	}
	return strings.Join(append([]string{replyOK}, results...), " ") + "\n"
}

// number reads a decimal word. [server.answer] recovers from its panic.
func number(word string) int {
	n, err := strconv.Atoi(word)
	if err != nil {
		panic(err)
	}
	return n
}

// decoded reads a word of bytes. [server.answer] recovers from its panic.
func decoded(word string) []byte {
	data, err := Decode(word)
	if err != nil {
		panic(err)
	}
	return data
}

// single makes a reply of one string of bytes.
func single(result []byte, err error) ([]string, error) { return []string{Encode(result)}, err }

func (s *server) dispatch(verb string, in []string) ([]string, error) {
	ctx := context.Background()
	switch verb {
	case "hello":
		return []string{"protocol=" + protocolVersion}, nil
	case "list":
		return single(json.Marshal(s.describe()))
	case "batch":
		batch, err := stopwatch.TimeBatch(ctx, s.timer(in[0], in[3]), in[1], number(in[2]), number(in[4]))
		if err != nil {
			return nil, err
		}
		return single(json.Marshal(batch))
	case "memory":
		memory, err := s.timer(in[0], in[3]).Memory(ctx, in[1], number(in[2]))
		return memoryFields(memory, number(in[2])), err
	case "release":
		return nil, s.timer(in[0], in[1]).Close()
	case "forget":
		closer, ok := s.parties[in[1]].(io.Closer)
		delete(s.parties, in[1])
		if ok {
			return nil, closer.Close()
		}
		return nil, nil
	}
	return s.step(verb, in[0], in[1:])
}

// timer returns an implementation's timer for one length of message, making it on first use.
func (s *server) timer(position, messageBytes string) bench.Timer {
	id := timerID{number(position), number(messageBytes)}
	if s.timers[id] != nil {
		return s.timers[id]
	}
	impl := s.impls[id.impl]
	if id.messageBytes < 1 || id.messageBytes > bench.MaxMessageBytes {
		panic("the length of a message is out of range")
	}
	if id.messageBytes != cmp.Or(impl.MessageBytes, bench.DefaultMessageBytes) && impl.Timer != nil {
		impl.Timer = impl.Timer.(bench.MessageTimer).WithMessageBytes(id.messageBytes)
	}
	impl.MessageBytes = id.messageBytes
	s.timers[id] = bench.NewTimer(impl, nil)
	return s.timers[id]
}

// party returns the party with the given name, making it on first use. scheme is IMPL/KIND.
func (s *server) party(name, scheme string) any {
	if s.parties[name] == nil {
		position, kind, _ := strings.Cut(scheme, "/")
		impl := s.impls[number(position)]
		switch bench.Kind(kind) {
		case bench.KindKEM:
			s.parties[name] = impl.KEM()
		case bench.KindEncryption:
			s.parties[name] = impl.Encrypter()
		case bench.KindSignature:
			s.parties[name] = impl.Signer()
		}
	}
	return s.parties[name]
}

func (s *server) step(verb, scheme string, in []string) ([]string, error) {
	holder := func() any { return s.party(in[0], scheme) }
	counterpart := func() any { return s.party(scheme, scheme) }
	switch verb {
	case bench.OpKeygen:
		return single(holder().(interface{ GenerateKey() ([]byte, error) }).GenerateKey())
	case bench.OpEncaps:
		shared, ciphertext, err := counterpart().(bench.KEM).Encapsulate(decoded(in[0]))
		return []string{Encode(shared), Encode(ciphertext)}, err
	case bench.OpDecaps:
		return single(holder().(bench.KEM).Decapsulate(decoded(in[1])))
	case bench.OpEncrypt:
		return single(counterpart().(bench.Encrypter).Encrypt(decoded(in[0]), decoded(in[1])))
	case bench.OpDecrypt:
		return single(holder().(bench.Encrypter).Decrypt(decoded(in[1])))
	case bench.OpSign:
		return single(holder().(bench.Signer).Sign(decoded(in[1])))
	case bench.OpVerify:
		return nil, counterpart().(bench.Signer).Verify(decoded(in[0]), decoded(in[1]), decoded(in[2]))
	}
	return nil, ErrUnknown
}

func (s *server) describe() []description {
	descriptions := make([]description, len(s.impls))
	for i, impl := range s.impls {
		timer := s.timer(strconv.Itoa(i), strconv.Itoa(cmp.Or(impl.MessageBytes, bench.DefaultMessageBytes)))
		d := description{
			Scheme: impl.Scheme, Name: impl.Name, Version: impl.Version, Build: impl.Build, Variant: impl.Variant,
			ISA: impl.ISA, Dialect: impl.Dialect, MessageBytes: impl.MessageBytes, Race: impl.Race, Ops: timer.Ops(),
		}
		if impl.KEM != nil {
			d.Roles = append(d.Roles, bench.KindKEM)
		}
		if impl.Encrypter != nil {
			d.Roles = append(d.Roles, bench.KindEncryption)
		}
		if impl.Signer != nil {
			d.Roles = append(d.Roles, bench.KindSignature)
		}
		descriptions[i] = d
	}
	return descriptions
}

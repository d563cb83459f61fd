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

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// Serve is the child's end. It returns as soon as the requests end, even in the
// middle of an op, and the process should then exit.
func Serve(impls []bench.Implementation, requests io.Reader, replies io.Writer) error {
	s := &server{impls: impls, parties: map[string]any{}}
	for _, impl := range impls {
		s.timers = append(s.timers, bench.NewTimer(impl, nil))
	}
	queue := make(chan message)
	defer close(queue)
	go func() {
		for request := range queue {
			// If the parent cannot be answered it is gone, and the requests end too.
			_ = s.answer(request).writeTo(replies)
		}
	}()
	reader := bufio.NewReader(requests)
	for {
		request, err := readMessage(reader)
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
	if _, err := readMessage(requests); err != nil {
		return err
	}
	return words(reason.Error()).writeTo(replies)
}

type server struct {
	impls   []bench.Implementation
	timers  []bench.Timer
	parties map[string]any
}

// answer never panics: a contestant's panic, or a request with missing fields or
// a wrong index, is reported as that request's failure.
func (s *server) answer(request message) (reply message) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = words(fmt.Sprint("panic: ", cause))
		}
	}()
	results, err := s.dispatch(string(request[0]), request[1:])
	if err != nil {
		return words(cmp.Or(err.Error(), "failed"))
	}
	return append(message{nil}, results...)
}

// number reads a decimal field. [server.answer] recovers from its panic.
func number(field []byte) int {
	n, err := strconv.Atoi(string(field))
	if err != nil {
		panic(errGarbled)
	}
	return n
}

// single makes a reply of one result.
func single(result []byte, err error) (message, error) { return message{result}, err }

func (s *server) dispatch(verb string, in message) (message, error) {
	ctx := context.Background()
	switch verb {
	case "list":
		return single(json.Marshal(s.describe()))
	case "time":
		batch, err := stopwatch.TimeBatch(ctx, s.timers[number(in[0])], string(in[1]), number(in[2]), number(in[3]))
		if err != nil {
			return nil, err
		}
		return single(json.Marshal(batch))
	case "memory":
		memory, err := s.timers[number(in[0])].Memory(ctx, string(in[1]), number(in[2]))
		if err != nil {
			return nil, err
		}
		return single(json.Marshal(memory))
	case "release":
		return nil, s.timers[number(in[0])].Close()
	case "close":
		closer, ok := s.parties[string(in[0])].(io.Closer)
		delete(s.parties, string(in[0]))
		if ok {
			return nil, closer.Close()
		}
		return nil, nil
	}
	return step(verb, s.party(string(in[0]), number(in[1]), bench.Kind(in[2])), in[3:])
}

// party returns the party with the given id, making it on first use.
func (s *server) party(id string, impl int, kind bench.Kind) any {
	if s.parties[id] == nil {
		switch kind {
		case bench.KindKEM:
			s.parties[id] = s.impls[impl].KEM()
		case bench.KindEncryption:
			s.parties[id] = s.impls[impl].Encrypter()
		case bench.KindSignature:
			s.parties[id] = s.impls[impl].Signer()
		}
	}
	return s.parties[id]
}

func step(verb string, party any, in message) (message, error) {
	switch verb {
	case bench.OpKeygen:
		return single(party.(interface{ GenerateKey() ([]byte, error) }).GenerateKey())
	case bench.OpEncaps:
		shared, ciphertext, err := party.(bench.KEM).Encapsulate(in[0])
		return message{shared, ciphertext}, err
	case bench.OpDecaps:
		return single(party.(bench.KEM).Decapsulate(in[0]))
	case bench.OpEncrypt:
		return single(party.(bench.Encrypter).Encrypt(in[0], in[1]))
	case bench.OpDecrypt:
		return single(party.(bench.Encrypter).Decrypt(in[0]))
	case bench.OpSign:
		return single(party.(bench.Signer).Sign(in[0]))
	case bench.OpVerify:
		return nil, party.(bench.Signer).Verify(in[0], in[1], in[2])
	}
	return nil, errGarbled
}

func (s *server) describe() []description {
	descriptions := make([]description, len(s.impls))
	for i, impl := range s.impls {
		d := description{
			Scheme: impl.Scheme, Name: impl.Name, Version: impl.Version, Build: impl.Build, Variant: impl.Variant,
			ISA: impl.ISA, Dialect: impl.Dialect, MessageBytes: impl.MessageBytes, Race: impl.Race, Ops: s.timers[i].Ops(),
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

package submission

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"slices"
)

// A party is a [bench.KEM] and a [bench.Encrypter]. It serves only the checks
// before a race, because the timing is done in C.
type party struct {
	program *Program
	ctx     context.Context
	private []byte
}

// call returns the given number of results even on failure, when they are nil.
func (p *party) call(results int, verb string, fields ...[]byte) ([][]byte, error) {
	if p.program.fault != nil {
		return make([][]byte, results), p.program.fault
	}
	reply, err := p.program.thread(0).Call(p.ctx, 0, results, verb, fields...)
	p.program.noteFault(err)
	if err != nil {
		return make([][]byte, results), err
	}
	return reply, nil
}

func (p *party) GenerateKey() ([]byte, error) {
	reply, err := p.call(2, "keygen")
	p.private = reply[1]
	return reply[0], err
}

func (p *party) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	reply, err := p.call(2, "seal", public, nil)
	return reply[1], reply[0], err
}

func (p *party) Decapsulate(ciphertext []byte) ([]byte, error) {
	reply, err := p.call(1, "open", p.private, ciphertext)
	return reply[0], err
}

func (p *party) Encrypt(public, message []byte) ([]byte, error) {
	reply, err := p.call(2, "seal", public, message)
	return reply[0], err
}

func (p *party) Decrypt(ciphertext []byte) ([]byte, error) { return p.Decapsulate(ciphertext) }

// A signer adapts NIST's signed messages to detached signatures. Sign cuts the
// message out, and Verify puts the message that it is given in its place, so
// that the code really has to refuse a signature of another message.
type signer struct {
	party
	// standard means that a signed message is the signature and then the message.
	// Otherwise Sign prefixes the message's offset plus one, or zero if the signed
	// message does not contain it.
	standard bool
}

const offsetBytes = 4

func (s *signer) Sign(message []byte) ([]byte, error) {
	reply, err := s.call(2, "seal", s.private, message)
	if s.standard {
		return bytes.TrimSuffix(reply[0], message), err
	}
	offset := bytes.LastIndex(reply[0], message)
	if offset >= 0 {
		reply[0] = slices.Delete(reply[0], offset, offset+len(message))
	}
	return append(binary.BigEndian.AppendUint32(nil, uint32(offset+1)), reply[0]...), err
}

func (s *signer) Verify(public, message, signature []byte) error {
	offset := len(signature)
	if !s.standard {
		offset = int(binary.BigEndian.Uint32(signature)) - 1
		signature = signature[offsetBytes:]
	}
	if offset >= 0 {
		signature = slices.Concat(signature[:offset], message, signature[offset:])
	}
	reply, err := s.call(1, "open", public, signature)
	if err == nil && !bytes.Equal(reply[0], message) {
		return errors.New("crypto_sign_open gave another message")
	}
	return err
}

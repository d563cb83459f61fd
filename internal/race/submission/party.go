package submission

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"slices"
)

// A party serves the checks before a race, as a KEM's or an encryption scheme's.
type party struct {
	program *Program
	ctx     context.Context
	private []byte
}

// call returns so many results, which are nil on failure.
func (p *party) call(results int, verb string, fields ...[]byte) ([][]byte, error) {
	if p.program.fault != nil {
		return make([][]byte, results), p.program.fault
	}
	reply, err := p.program.thread(0).Call(p.ctx, 0, results, verb, fields...)
	if p.program.noteFault(err); err != nil {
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

// A signer cuts the message out of a signed message, and puts the verifier's in
// its place. The code is thus really asked to refuse a forgery.
type signer struct {
	party
	// standard means that the message comes last. Otherwise a signature begins with
	// the message's place plus one, or zero if it is not there in the clear.
	standard bool
}

const placeBytes = 4

func (s *signer) Sign(message []byte) ([]byte, error) {
	reply, err := s.call(2, "seal", s.private, message)
	if s.standard {
		return bytes.TrimSuffix(reply[0], message), err
	}
	place := bytes.LastIndex(reply[0], message)
	if place >= 0 {
		reply[0] = slices.Delete(reply[0], place, place+len(message))
	}
	return append(binary.BigEndian.AppendUint32(nil, uint32(place+1)), reply[0]...), err
}

func (s *signer) Verify(public, message, signature []byte) error {
	place := len(signature)
	if !s.standard {
		place, signature = int(binary.BigEndian.Uint32(signature))-1, signature[placeBytes:]
	}
	if place >= 0 {
		signature = slices.Concat(signature[:place], message, signature[place:])
	}
	reply, err := s.call(1, "open", public, signature)
	if err == nil && !bytes.Equal(reply[0], message) {
		return errors.New("crypto_sign_open gave another message")
	}
	return err
}

package submission

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/keyrace/keyrace/internal/race/child"
)

// A signer adapts NIST's signed messages to detached signatures. Sign cuts the
// message out, and Verify puts the message that it is given in its place, so
// that the code really has to refuse a signature of another message.
type signer struct {
	*child.Party
	// standard means that a signed message is the signature and then the message.
	// Otherwise Sign prefixes the message's offset plus one, or zero if the signed
	// message does not contain it.
	standard bool
}

const offsetBytes = 4

func (s *signer) Sign(message []byte) ([]byte, error) {
	signed, err := s.Party.Sign(message)
	if s.standard {
		return bytes.TrimSuffix(signed, message), err
	}
	offset := bytes.LastIndex(signed, message)
	if offset >= 0 {
		signed = slices.Delete(signed, offset, offset+len(message))
	}
	return append(binary.BigEndian.AppendUint32(nil, uint32(offset+1)), signed...), err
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
	return s.Party.Verify(public, message, signature)
}

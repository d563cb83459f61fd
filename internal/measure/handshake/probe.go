package handshake

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"slices"
)

// probe sends a ClientHello that fits in one small packet, and returns the type of
// the first record of the answer. The hello has no key share, so a server that has one
// of the groups asks for it (RFC 8446, section 4.1.4), and any other sends an alert.
func (c *Client) probe(ctx context.Context, groups []Group) (recordType byte, err error) {
	_, err = c.connect(ctx, func(s *session) error {
		if _, err := s.Write(smallHello(c.tls.ServerName, groups)); err != nil {
			return err
		}
		var first [1]byte
		_, err := io.ReadFull(s, first[:])
		recordType = first[0]
		return err
	})
	return recordType, err
}

// accepts reports whether the server would go on with one of the groups, given any signature algorithm.
func (c *Client) accepts(ctx context.Context, groups ...Group) bool {
	recordType, err := c.probe(ctx, groups)
	return err == nil && recordType == tlsRecord
}

// checkAlive returns an error that ends the run if a TLS server is silent even to a
// small hello, or speaks another protocol.
func (c *Client) checkAlive(ctx context.Context) error {
	const alertRecord = 0x15
	recordType, err := c.probe(ctx, Groups)
	switch _, aborted := errors.AsType[abortError](err); {
	case aborted:
		return err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return c.silence()
	case err == nil && recordType != tlsRecord && recordType != alertRecord:
		return abortError{errNotTLS}
	}
	return nil
}

// smallHello returns a TLS 1.3 ClientHello in its record.
func smallHello(host string, groups []Group) []byte {
	const (
		serverName, supportedGroups, signatureAlgorithms, supportedVersions, keyShare = 0, 10, 13, 43, 51
		tls10, tls12, tls13                                                           = 0x0301, 0x0303, 0x0304
		clientHello                                                                   = 1
	)
	var ids []uint16
	for _, g := range groups {
		ids = append(ids, uint16(g.ID))
	}
	extensions := slices.Concat(
		extension(supportedGroups, vector(words(ids...))),
		extension(signatureAlgorithms, vector(words(everySignatureAlgorithm()...))),
		extension(supportedVersions, append([]byte{2}, words(tls13)...)),
		extension(keyShare, vector(nil)))
	if net.ParseIP(host) == nil {
		hostName := append([]byte{0}, vector([]byte(host))...)
		extensions = append(extensions, extension(serverName, vector(hostName))...)
	}
	random := make([]byte, 32)
	_, _ = rand.Read(random) // It never fails.
	sessionID, suites, noCompression := append([]byte{32}, random...), vector(words(0x1301, 0x1302, 0x1303)), []byte{1, 0}
	body := slices.Concat(words(tls12), random, sessionID, suites, noCompression, vector(extensions))
	message := append([]byte{clientHello, 0}, vector(body)...)
	return slices.Concat([]byte{tlsRecord}, words(tls10), vector(message))
}

// everySignatureAlgorithm lists the numbers in TLS 1.3 of ECDSA, RSA, EdDSA, SM2, ML-DSA and SLH-DSA.
func everySignatureAlgorithm() []uint16 {
	ids := []uint16{0x0403, 0x0503, 0x0603, 0x0401, 0x0501, 0x0601, 0x0708}
	for _, span := range [][2]uint16{{0x0804, 0x080b}, {0x081a, 0x081c}, {0x0904, 0x0906}, {0x0911, 0x091c}} {
		for id := span[0]; id <= span[1]; id++ {
			ids = append(ids, id)
		}
	}
	return ids
}

func words(values ...uint16) (encoded []byte) {
	for _, value := range values {
		encoded = binary.BigEndian.AppendUint16(encoded, value)
	}
	return encoded
}

// vector puts two bytes of length before the data.
func vector(data []byte) []byte { return append(words(uint16(len(data))), data...) }

func extension(kind uint16, data []byte) []byte { return append(words(kind), vector(data)...) }

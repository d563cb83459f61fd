package plan

import (
	"crypto/tls"
	"net"

	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// The sizes of TLS 1.3's messages as crypto/tls writes them (RFC 8446, section 4),
// each with its header of 4 bytes and without what varies.
const (
	serverHelloBytes         = 4 + 2 + 32 + 1 + 2 + 1 + 2 + 6 + 8 // without the session ID and the key share
	encryptedExtensionsBytes = 4 + 2
	serverNameAnswerBytes    = 4
	certificateBytes         = 4 + 1 + 3
	certificateEntryBytes    = 3 + 2
	certificateVerifyBytes   = 4 + 2 + 2
	finishedBytes            = 4 + 32
	// A request for a certificate lists the signature algorithms twice, and names one authority.
	certificateRequestBytes = 96

	// A client that keeps sessions says so in two extensions, and gets a ticket.
	wantsTicketBytes      = 6 + 4
	newSessionTicketBytes = 4 + 4 + 4 + 1 + 2 + 2
	ticketBytes           = 105
	offeredTicketBytes    = 4 + 2 + 2 + 4 + 2 + 1 + 32
	acceptedTicketBytes   = 6
)

// What TCP and QUIC add to the messages.
const (
	sessionIDBytes        = 32
	changeCipherSpecBytes = 6
	recordHeaderBytes     = 5
	sealedRecordBytes     = recordHeaderBytes + 1 + 16
	maxRecordBytes        = 1 << 14
	// QUIC's transport parameters and its ALPN differ from stack to stack.
	quicExtensionsBytes = 80
)

// A wire gives the sizes of a service's flights.
type wire struct {
	Service
	// helloBytes is the size of a ClientHello without its session ID and its key share.
	helloBytes int
	hasName    bool
}

var webProtocols = []string{"h2", "http/1.1"}

// newWire measures the hello that a web client of this release of Go sends to a host, when it offers one group.
func newWire(s Service, host string) wire {
	const x25519Bytes = 32
	config := &tls.Config{
		ServerName: host, InsecureSkipVerify: true, MinVersion: tls.VersionTLS13, CurvePreferences: []tls.CurveID{tls.X25519},
		NextProtos: webProtocols,
	}
	var sent firstWrite
	_ = tls.Client(&sent, config).Handshake() // It fails once the hello is written.
	return wire{s, sent.bytes - recordHeaderBytes - sessionIDBytes - x25519Bytes, host != "" && net.ParseIP(host) == nil}
}

// A firstWrite is a connection that counts what it is first given, and is then closed.
type firstWrite struct {
	net.Conn
	bytes int
}

func (w *firstWrite) Write(p []byte) (int, error) {
	w.bytes += len(p)
	return 0, net.ErrClosed
}

// A transcript has the size of each flight.
type transcript struct {
	hello, reply, finish int
	// afterwards is a ticket that the server sends once the client has finished.
	afterwards int
}

// handshake returns the flights of a full handshake, or of one that resumes a session.
func (w wire) handshake(group string, c credentials, resumed bool) transcript {
	entry, _ := catalog.Find(group)
	hello := w.helloBytes + int(entry.PublicBytes)
	serverHello := serverHelloBytes + int(entry.CiphertextBytes)
	extensions := encryptedExtensionsBytes
	var serverProof, clientProof, ticket int

	if w.Resumed > 0 {
		hello += wantsTicketBytes
		ticket = w.sealed(newSessionTicketBytes + ticketSize(c))
	}
	if resumed {
		hello += offeredTicketBytes + ticketSize(c)
		serverHello += acceptedTicketBytes
	} else {
		serverProof, clientProof = w.proof(c.server, c.signatureBytes), w.proof(c.client, c.signatureBytes)
	}
	if !resumed && w.hasName {
		extensions += serverNameAnswerBytes
	}
	if clientProof > 0 {
		serverProof += w.sealed(certificateRequestBytes)
	}

	var t transcript
	if w.QUIC {
		hello += quicExtensionsBytes
		extensions += quicExtensionsBytes
	} else {
		hello += recordHeaderBytes + sessionIDBytes
		serverHello += recordHeaderBytes + sessionIDBytes + changeCipherSpecBytes
		t.finish = changeCipherSpecBytes
	}
	t.hello = hello
	t.reply = serverHello + w.sealed(extensions) + serverProof + w.sealed(finishedBytes)
	t.finish += clientProof + w.sealed(finishedBytes)
	if clientProof > 0 || w.QUIC {
		t.afterwards = ticket
	} else {
		t.reply += ticket
	}
	return t
}

// proof returns the size of a Certificate and a CertificateVerify, or 0 if there is no chain.
func (w wire) proof(c chain.Chain, signatureBytes int) int {
	if c == nil {
		return 0
	}
	return w.sealed(certificateBytes+listBytes(c)) + w.sealed(certificateVerifyBytes+signatureBytes)
}

func listBytes(c chain.Chain) (size int) {
	for _, certificate := range c {
		size += certificateEntryBytes + len(certificate.DER)
	}
	return size
}

// ticketSize allows for Go's tickets, which hold a client's chain, and again its issuers with the root.
func ticketSize(c credentials) int {
	if c.client == nil {
		return ticketBytes
	}
	lastAsRoot := c.client[len(c.client)-1:]
	return ticketBytes + listBytes(c.client) + listBytes(c.client[1:]) + listBytes(lastAsRoot)
}

// sealed returns the size of an encrypted message, which over TCP has records of its own.
func (w wire) sealed(messageBytes int) int {
	if w.QUIC {
		return messageBytes
	}
	records := (messageBytes + maxRecordBytes - 1) / maxRecordBytes
	return messageBytes + records*sealedRecordBytes
}

// dialogue returns the flights on the service's link, with no time for computing.
func (w wire) dialogue(t transcript) link.Dialogue {
	flights := []link.Flight{{Bytes: t.hello}, {Bytes: t.reply}, {Bytes: t.finish}}
	return link.Dialogue{Link: w.Link, Transport: w.transport(), Flights: flights}
}

func (s Service) transport() link.Transport {
	if s.QUIC {
		return link.QUIC
	}
	return link.TCP
}

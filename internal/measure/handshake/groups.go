package handshake

import (
	"crypto/tls"
	"fmt"
	"runtime"
)

// A Group is a key exchange of TLS 1.3.
type Group struct {
	Scheme string
	ID     tls.CurveID
}

// mlkem1024 is the number of ML-KEM-1024 alone, which Go 1.27 added.
const mlkem1024 tls.CurveID = 0x0202

// Groups lists every key exchange that the latest crypto/tls has.
var Groups = []Group{
	{"x25519-ml-kem-768", tls.X25519MLKEM768},
	{"p256-ml-kem-768", tls.SecP256r1MLKEM768},
	{"p384-ml-kem-1024", tls.SecP384r1MLKEM1024},
	{"ml-kem-1024", mlkem1024},
	{"x25519", tls.X25519},
	{"ecdh-p256", tls.CurveP256},
	{"ecdh-p384", tls.CurveP384},
	{"ecdh-p521", tls.CurveP521},
}

// InThisGo reports whether the release of Go that built this program has the group.
func (g Group) InThisGo() bool { return g.ID != mlkem1024 || isGo127 }

// GroupIDs returns the groups that this release of Go has, for a server to offer.
func GroupIDs() (ids []tls.CurveID) {
	for _, g := range Groups {
		if g.InThisGo() {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

// NeedsGo127 returns the error for something that TLS has only from Go 1.27 on.
func NeedsGo127(what string) error {
	return fmt.Errorf("%s needs a keyrace that was built with Go 1.27 or later, and this one was built with %s", what, runtime.Version())
}

package plan

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// swappedParts lists the parts of each group that keyrace go replaces.
var swappedParts = map[string][]string{
	"x25519":            {"x25519"},
	"x25519-ml-kem-768": {"x25519", "ml-kem-768"},
	"p256-ml-kem-768":   {"ml-kem-768"},
	"p384-ml-kem-1024":  {"ml-kem-1024"},
	"ml-kem-1024":       {"ml-kem-1024"},
}

// goMLDSA has the times of Go 1.27's ML-DSA, as multiples of the three steps of its ML-KEM-768,
// on an AMD Zen 3. Both are plain Go over one Keccak, so the ratios should travel better than the times.
var goMLDSA = map[string]map[string]float64{
	"ml-dsa-44": {bench.OpSign: 2.2, bench.OpVerify: 0.65},
	"ml-dsa-65": {bench.OpSign: 3.6, bench.OpVerify: 1.0},
	"ml-dsa-87": {bench.OpSign: 4.0, bench.OpVerify: 1.55},
}

// A meter adds up CPU time, for Go's own code or for a program that keyrace go has built.
type meter struct {
	Times
	withKeyrace bool
	// standIns says what was timed in place of code that this Go lacks.
	standIns []string
}

func (m *meter) standIn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(m.standIns, text) {
		m.standIns = append(m.standIns, text)
	}
}

// goOp returns the time of Go's code for an op, or of what stands in for it.
func (m *meter) goOp(scheme, op string) float64 {
	if ns, ok := m.Ops[opKey(scheme, goImpl, op)]; ok {
		return ns
	}
	if ratio, ok := goMLDSA[scheme][op]; ok {
		m.standIn("%s has no ML-DSA, so its time is that of Go's ML-KEM-768 here, times a ratio that was measured with Go 1.27.", runtime.Version())
		server, client := m.exchange("ml-kem-768", m.goOp)
		return ratio * (server + client)
	}
	if ns, ok := m.Ops[opKey(scheme, catalog.Ours, op)]; ok {
		m.standIn("Go has no SLH-DSA, so its time is that of keyrace's code.")
		return ns
	}
	m.standIn("Go has no Falcon, so its time is that of liboqs.")
	return m.Ops[opKey(scheme, "liboqs", op)]
}

// op returns the time of an op in the meter's build. keyrace go adds no SLH-DSA, so that stays an estimate.
func (m *meter) op(scheme, op string) float64 {
	if ns, ok := m.Ops[opKey(scheme, catalog.Ours, op)]; ok && m.withKeyrace && Family(scheme) != "slh-dsa" {
		return ns
	}
	return m.goOp(scheme, op)
}

func (m *meter) exchange(scheme string, op func(scheme, op string) float64) (server, client float64) {
	return op(scheme, bench.OpEncaps), op(scheme, bench.OpKeygen) + op(scheme, bench.OpDecaps)
}

// anonymous returns the time of a handshake in which nobody signs: a timed one,
// less its signatures, with its key exchange in the meter's build.
func (m *meter) anonymous(group string) Sides {
	timed := group
	if _, ok := m.Handshakes[group]; !ok {
		timed = ClassicalGroup
		m.standIn("%s has no group %s, so its time is that of a handshake with %s, with the key exchange swapped.", runtime.Version(), group, timed)
	}
	s := m.Handshakes[timed]
	s.Server -= m.goOp(sampleScheme, bench.OpSign)
	s.Client -= (timedCertificates + 1) * m.goOp(sampleScheme, bench.OpVerify)
	for _, part := range swappedParts[timed] {
		server, client := m.exchange(part, m.goOp)
		s = Sides{s.Server - server, s.Client - client}
	}
	s = Sides{max(s.Server, 0), max(s.Client, 0)} // A noisy race can take away too much.
	for _, part := range swappedParts[group] {
		server, client := m.exchange(part, m.op)
		s = Sides{s.Server + server, s.Client + client}
	}
	return s
}

// proof returns what it costs to sign a transcript, and to verify that with the signer's chain.
func (m *meter) proof(c chain.Chain) (sign, verify float64) {
	if c == nil {
		return 0, 0
	}
	verify = m.op(c[0].Key, bench.OpVerify)
	for _, certificate := range c.Path() {
		verify += m.op(certificate.SignedWith, bench.OpVerify)
	}
	return m.op(c[0].Key, bench.OpSign), verify
}

// handshake returns each side's time for a handshake of so many bytes.
// late is the part of the server's that comes after the client has finished.
func (m *meter) handshake(group string, c credentials, resumed bool, size int) (s Sides, late float64) {
	entry, _ := catalog.Find(group)
	moreBytes := size - int(entry.PublicBytes+entry.CiphertextBytes) - timedBytes
	s = m.anonymous(group)
	s.Server += m.PerByte.Server * float64(max(moreBytes, 0))
	s.Client += m.PerByte.Client * float64(max(moreBytes, 0))
	if resumed {
		return s, 0
	}
	serverSigns, clientVerifies := m.proof(c.server)
	clientSigns, serverVerifies := m.proof(c.client)
	return Sides{s.Server + serverSigns + serverVerifies, s.Client + clientSigns + clientVerifies}, serverVerifies
}

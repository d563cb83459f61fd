package plan

import (
	"context"
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/measure/handshake"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// A Plan is the cost of every option for one service.
type Plan struct {
	Service Service       `json:"service"`
	Machine bench.Machine `json:"machine"`
	// Chain is what the server sends today. OwnChain is false if it is a sample.
	Chain    []bench.Certificate `json:"chain"`
	OwnChain bool                `json:"own_chain"`
	Host     string              `json:"host"`
	// NeedlessBytes is the size of the certificates in it that no client needs, such as a root.
	NeedlessBytes int `json:"needless_bytes"`

	// Today is that chain with the classical group, and Recommended the same with the hybrid.
	Today       Option   `json:"today"`
	Recommended Option   `json:"recommended"`
	Options     []Option `json:"options"`
	// LeftOut has the usual signature schemes for which there was no code.
	LeftOut []string `json:"left_out"`

	// Measured is what was timed. Modelled names the fields of an option that are worked out, and not observed.
	Measured Times    `json:"measured"`
	Modelled []string `json:"modelled"`
	// StatusReviewed is the day on which the schemes' standing was last checked.
	StatusReviewed string   `json:"status_reviewed"`
	Warnings       []string `json:"warnings"`
}

// Make measures this machine, and prices the options.
func Make(ctx context.Context, s Service, lab Lab) (*Plan, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	a, err := newAuthority(s, lab.Code)
	if err != nil {
		return nil, err
	}
	defer a.close()
	d, err := newDraft(ctx, s, a)
	if err != nil {
		return nil, err
	}
	times, results, err := lab.measure(ctx, d, a.keys)
	if err != nil {
		return nil, err
	}
	p, err := d.price(ctx, times)
	if err != nil {
		return nil, err
	}
	p.Machine = results.Machine
	// Other programs empty the caches, which makes a handshake dearer even in CPU time.
	const quietShare = 0.8
	if share := results.Method.CPUShare; share != nil && *share < quietShare {
		p.Warnings = append(p.Warnings, "The machine was busy with other work, so the CPU times are rough, and likely too high. Repeat on a quiet one.")
	}
	return p, nil
}

// A draft is a plan with its certificates, and without its times.
type draft struct {
	Service
	groups  []handshake.Group
	today   credentials
	options []credentials
	leftOut []string
}

// newDraft takes a service that has been checked.
func newDraft(ctx context.Context, s Service, a *authority) (d *draft, err error) {
	d = &draft{Service: s}
	d.Link.Window = s.Link.FirstWindow()
	d.groups, _ = s.groups()
	d.Issuer, _ = s.issuer()
	d.today, err = a.asItIs(a.server)
	if err != nil {
		return nil, err
	}
	schemes, leftOut := s.signatures(a.code, d.today.signature())
	d.leftOut = append([]string{}, leftOut...)
	d.options, err = a.issueAll(ctx, schemes, d.Issuer, d.today)
	return d, err
}

func (d *draft) price(ctx context.Context, times Times) (*Plan, error) {
	sent := d.today.server
	m := model{wire: newWire(d.Service, sent.Host()), times: times}
	m.losses = link.NewSampler(d.Link, m.transport())
	p := &Plan{
		Service: d.Service, Chain: sent.Describe(), OwnChain: d.Chain != nil, Host: sent.Host(),
		NeedlessBytes: listBytes(sent[max(len(sent.Path()), 1):]),
		Today:         m.option(ClassicalGroup, d.today), Recommended: m.option(HybridGroup, d.today),
		LeftOut: d.leftOut, Measured: times, StatusReviewed: catalog.Reviewed, Warnings: weakKeys(sent),
		Modelled: []string{"round_trips", "latency_ns", "p99_ns", "keyrace"},
	}
	if d.QUIC {
		p.Modelled = append(p.Modelled, "bytes")
	}
	for _, g := range d.groups {
		for _, c := range d.options {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			p.Options = append(p.Options, m.option(g.Scheme, c))
		}
	}
	return p, nil
}

func weakKeys(c chain.Chain) []string {
	const soundBits = 2048
	warnings := []string{}
	for i, certificate := range c {
		if bits := chain.RSABits(certificate.Key); bits > 0 && bits < soundBits {
			warnings = append(warnings, fmt.Sprintf("Certificate %d has an RSA key of %d bits, which is weak without any quantum computer. Replace it first.", i+1, bits))
		}
	}
	return warnings
}

// AmplificationBinds reports whether the recommended option's limit is QUIC's on amplification, which no larger window lifts.
func (p *Plan) AmplificationBinds() bool {
	return p.Service.QUIC && p.Recommended.LimitBytes < p.Service.Link.FirstWindow()*link.QUICDatagramBytes
}

// WithGroup returns the options that have a group, one for each signature scheme.
func (p *Plan) WithGroup(group string) []Option {
	return where(p.Options, func(o Option) bool { return o.Group == group })
}

// WithSignature returns the options that have a signature scheme, one for each group.
func (p *Plan) WithSignature(scheme string) []Option {
	return where(p.Options, func(o Option) bool { return o.Signature == scheme })
}

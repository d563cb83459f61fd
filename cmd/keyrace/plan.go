package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/analyse/plan"
	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/measure/tlsload"
	"github.com/keyrace/keyrace/internal/present/render"
)

// planTime is how long after its start a plan should have all its times.
const planTime = 11 * time.Second

type planFlags struct {
	timingFlags
	source    sourceFlags
	service   plan.Service
	chainFile string
}

func planCommand() *cobra.Command {
	f := planFlags{service: plan.Typical()}
	cmd := &cobra.Command{
		Use:   "plan",
		Short: "Work out what moving a TLS service to post-quantum costs",
		Long: "Work out the bytes, round trips, latency and cores of a TLS 1.3 service for each group and each kind of\n" +
			"certificate, and say what to turn on now. Sizes come from real certificates, and CPU times from this\n" +
			"machine; the network is a model. The defaults describe a typical web service.",
		Example: "  keyrace plan --certificates 3 --rate 10mbit --rtt 60ms --loss 1%\n" +
			"  keyrace plan --chain fullchain.pem --handshakes 20000 --resumed 40% --out plan.html",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.check(cmd); err != nil {
				return err
			}
			return f.run(cmd.Context())
		},
	}
	f.register(cmd)
	return cmd
}

func (f *planFlags) register(cmd *cobra.Command) {
	flags, s := cmd.Flags(), &f.service
	flags.StringVar(&f.chainFile, "chain", "", "start from the certificates that the server sends today, in this PEM `FILE`")
	flags.IntVar(&s.Certificates, "certificates", s.Certificates, "how many certificates the server sends; with --chain, all of it unless given")
	flags.StringVar(&s.Issuer, "issuer", "", "the signature `SCHEME` of the authorities (default that of the server's key)")
	flags.IntVar(&s.ClientCertificates, "client-certificates", 0, "how many certificates each client sends")
	flags.Float64Var(&s.Handshakes, "handshakes", s.Handshakes, "handshakes a second")
	flags.Var(&s.Resumed, "resumed", "the share of handshakes that resume a session, such as 40%")
	flags.BoolVar(&s.QUIC, "quic", false, "plan for QUIC, with its limit on amplification, in place of TCP")
	flags.StringSliceVar(&s.Groups, "group", nil, "plan only these groups, beside x25519 and x25519-ml-kem-768")
	flags.StringSliceVar(&s.Signatures, "signature", nil, "plan these signature schemes, such as ml-dsa,slh-dsa-shake-192s, beside today's")
	registerLink(cmd, &s.Link)
	registerLossAndWindow(cmd, &s.Link)

	flags.StringArrayVar(&f.source.Libraries, "lib", nil, "take Falcon from the liboqs in this `FILE`, in place of the system's")
	flags.DurationVar(&f.options.Time, "time", 0, "how long to time each op, such as 500ms (default a share of about 10s)")
	flags.IntVar(&f.options.Rounds, "rounds", 6, "how many slices each op's time is cut into")
	flags.StringVar(&f.output.formatName, "format", "", strings.Join(render.PlanFormats, ", ")+" (default table)")
	flags.StringVar(&f.output.path, "out", "", "save to `FILE`, in --format or as its name suggests, and print the table")
	complete(cmd, "format", render.PlanFormats)
	complete(cmd, "issuer", chain.Schemes())
	complete(cmd, "signature", chain.Schemes())
	f.output.notResults = true
	f.source.Timeout = time.Minute
}

// check reads the chain, and refuses bad values before any time is spent.
func (f *planFlags) check(cmd *cobra.Command) (err error) {
	s := &f.service
	if cmd.Flags().Changed("chain") {
		s.Chain, err = readInterruptibly(cmd.Context(), func() (chain.Chain, error) { return chain.Read(f.chainFile) })
		if err != nil {
			return err
		}
		if !cmd.Flags().Changed("certificates") {
			s.Certificates = len(s.Chain)
		}
	}
	f.output.inputs = append([]string{f.chainFile}, f.source.Libraries...)
	if err := cmp.Or(s.Check(), checkWindow(s.Link), f.timingFlags.check(cmd)); err != nil {
		return err
	}
	if name := f.output.format.Name; !slices.Contains(render.PlanFormats, name) {
		return fmt.Errorf("a plan cannot be written as %s; its formats are %s", name, strings.Join(render.PlanFormats, ", "))
	}
	return nil
}

func (f *planFlags) run(ctx context.Context) error {
	deadline := time.Now().Add(planTime)
	contestants, err := f.source.gather(ctx)
	if err != nil {
		return err
	}
	defer contestants.Close()
	if err := f.output.protect(contestants.Inputs()...); err != nil {
		return err
	}
	clearBar := f.showProgress()
	lab := plan.Lab{Code: contestants.Implementations, Server: selfCommand(planServerName), Options: f.options, Deadline: deadline}
	p, err := plan.Make(ctx, f.service, lab)
	clearBar()
	if _, failed := errors.AsType[plan.MeasureError](err); failed {
		return failure{err}
	}
	if err != nil {
		return err
	}
	return f.output.print(p.Warnings, func(format render.Format, w io.Writer) error { return render.WritePlan(w, p, format.Name) })
}

const planServerName = "child-server"

// planServerCommand is the TLS server whose CPU time a plan measures.
func planServerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    planServerName,
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			signal.Ignore(os.Interrupt) // The parent decides when to stop.
			return tlsload.Serve(os.Stdin, stdout)
		},
	}
}

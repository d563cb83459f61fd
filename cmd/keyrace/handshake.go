package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/handshake"
	"github.com/keyrace/keyrace/internal/race/lineup"
)

type handshakeFlags struct {
	timingFlags
	client        handshake.Client
	impls         []string
	tls, insecure bool
	caFile        string
}

func handshakeCommand() *cobra.Command {
	var f handshakeFlags
	cmd := &cobra.Command{
		Use:   "handshake ADDR [PATTERN...]",
		Short: "Time key exchanges or TLS handshakes over a real link",
		Long: "Time key exchanges with keyrace serve at ADDR, or with --tls, TLS 1.3 handshakes with any\n" +
			"server. Each takes a new connection; connecting is not timed. crypto/tls uses Go's own ML-KEM.",
		Example: "  keyrace handshake 127.0.0.1:7443 ml-kem x25519 --rate 5.5kbit --rtt 200ms\n" +
			"  keyrace handshake example.com:443 --tls",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			f.client.Address = args[0]
			if f.client.Timeout <= 0 {
				return errors.New("--timeout must be above zero, such as 10s")
			}
			if err := cmp.Or(f.check(cmd), f.client.Link.Check(), checkWindow(f.client.Link), f.output.protect(f.caFile)); err != nil {
				return err
			}
			return f.run(cmd.Context(), args[1:])
		},
	}
	f.register(cmd)
	registerLink(cmd, &f.client.Link)
	registerLossAndWindow(cmd, &f.client.Link)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.impls, "impl", nil, "whose code to use (default keyrace's, where it has the scheme)")
	flags.BoolVar(&f.tls, "tls", false, "time TLS 1.3 handshakes, one row for each group")
	flags.BoolVar(&f.insecure, "insecure", false, "do not verify the server's certificate; implies --tls")
	flags.StringVar(&f.caFile, "ca", "", "trust the certificates in this PEM `FILE`, not the system's; implies --tls")
	flags.DurationVar(&f.client.Timeout, "timeout", 10*time.Second, "limit on connecting, and on waiting in one handshake")
	cmd.MarkFlagsMutuallyExclusive("insecure", "ca")
	return cmd
}

func (f *handshakeFlags) run(ctx context.Context, patterns []string) error {
	impls, err := readInterruptibly(ctx, func() ([]bench.Implementation, error) { return f.contestants(patterns) })
	if err != nil {
		return err
	}
	clearBar := f.showProgress()
	results, err := f.client.Run(ctx, impls, f.options, len(patterns) == 0)
	clearBar()
	if err != nil && ctx.Err() == nil {
		err = failure{err}
	}
	if results == nil || len(results.Results) == 0 {
		return err
	}
	if failed := handshake.FirstFailure(results); err == nil && failed != nil {
		err = failure{failed}
	}
	return f.deliver(results, err)
}

func (f *handshakeFlags) contestants(patterns []string) ([]bench.Implementation, error) {
	host, _, err := net.SplitHostPort(f.client.Address)
	if err != nil {
		return nil, fmt.Errorf("give the server as HOST:PORT: %w", err)
	}
	contestants := lineup.InProcess()
	if f.tls || f.insecure || f.caFile != "" {
		config, err := f.tlsConfig(cmp.Or(host, "localhost"))
		if err != nil {
			return nil, err
		}
		contestants.Implementations = f.client.TLS(config)
		if len(patterns) == 0 {
			patterns = groupsInThisGo()
		}
	} else {
		contestants.Implementations = f.client.Exchanges(contestants.Implementations)
	}
	if err := contestants.Narrow(patterns, f.impls); err != nil {
		return nil, err
	}
	if len(f.impls) > 0 {
		return contestants.Implementations, nil
	}
	// By default each scheme runs once, with its first implementation.
	sameScheme := func(a, b bench.Implementation) bool { return a.Scheme.Name == b.Scheme.Name }
	return slices.CompactFunc(contestants.Implementations, sameScheme), nil
}

func groupsInThisGo() (schemes []string) {
	for _, g := range handshake.Groups {
		if g.InThisGo() {
			schemes = append(schemes, g.Scheme)
		}
	}
	return schemes
}

func (f *handshakeFlags) tlsConfig(host string) (*tls.Config, error) {
	config := &tls.Config{ServerName: host, InsecureSkipVerify: f.insecure}
	if f.caFile == "" {
		return config, nil
	}
	roots, err := handshake.ReadRoots(f.caFile)
	config.RootCAs = roots
	return config, err
}

package main

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/measure/handshake"
	"github.com/keyrace/keyrace/internal/race/lineup"
)

func serveCommand() *cobra.Command {
	var server handshake.Server
	var address, certFile, keyFile string
	cmd := &cobra.Command{
		Use:   "serve [PATTERN...]",
		Short: "Answer keyrace handshake, in keyrace's protocol and in TLS 1.3",
		Long: "Answer keyrace handshake until interrupted, and print the address. With no pattern it offers\n" +
			"every key exchange except those that search for primes, which could tie it up.\n" +
			"ML-DSA certificates and the group ml-kem-1024 need a keyrace that was built with Go 1.27.",
		Example:           "  keyrace serve\n  keyrace serve --listen :7443 --cert cert.pem --key key.pem",
		ValidArgsFunction: completeSchemes,
		RunE: func(cmd *cobra.Command, patterns []string) (err error) {
			if server.Timeout <= 0 || server.MaxConnections <= 0 {
				return errors.New("--timeout and --max-connections must be above zero")
			}
			if err := offer(&server, patterns); err != nil {
				return err
			}
			if certFile == "" {
				server.Certificate, err = handshake.SelfSigned()
			} else {
				server.Certificate, err = readInterruptibly(cmd.Context(), func() (tls.Certificate, error) {
					return handshake.ReadKeyPair(certFile, keyFile)
				})
			}
			if err != nil {
				return err
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return err
			}
			if _, err := fmt.Fprintln(stdout, "listening on", listener.Addr()); err != nil {
				return errors.Join(err, listener.Close())
			}
			server.Serve(cmd.Context(), listener)
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&address, "listen", "127.0.0.1:0", "the `ADDR` to listen on; port 0 is any free one")
	flags.StringVar(&certFile, "cert", "", "TLS certificate chain, as a PEM `FILE` (default a self-signed one)")
	flags.StringVar(&keyFile, "key", "", "its private key, as a PEM `FILE`")
	flags.DurationVar(&server.Timeout, "timeout", time.Minute, "limit on the life of a connection; a silent one gets at most 10s")
	flags.IntVar(&server.MaxConnections, "max-connections", 1500, "limit on open connections; past it the oldest is dropped")
	cmd.MarkFlagsRequiredTogether("cert", "key")
	return cmd
}

// offer gives the server the key exchanges that match the patterns.
func offer(server *handshake.Server, patterns []string) error {
	contestants := lineup.InProcess()
	if len(patterns) > 0 {
		if err := contestants.Narrow(patterns, nil); err != nil {
			return err
		}
	}
	return server.Offer(contestants.Implementations, len(patterns) > 0)
}

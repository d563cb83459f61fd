package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/measure/link"
)

// registerLink takes the flags' defaults from l.
func registerLink(cmd *cobra.Command, l *link.Link) {
	flags := cmd.Flags()
	flags.Var(&l.Rate, "rate", "the link's bits a second, such as 5.5kbit")
	flags.DurationVar(&l.RTT, "rtt", l.RTT, "the link's round-trip time, such as 80ms")
	flags.IntVar(&l.MTU, "mtu", link.DefaultMTU, "bytes in the largest packet, with its headers")
	flags.IntVar(&l.HeaderBytes, "header-bytes", cmp.Or(l.HeaderBytes, link.DefaultHeaderBytes), "bytes of headers in each packet")
}

func registerLossAndWindow(cmd *cobra.Command, l *link.Link) {
	flags := cmd.Flags()
	flags.Var(&l.Loss, "loss", "the share of packets that the link loses each way, such as 1%")
	flags.IntVar(&l.Window, "window", link.DefaultWindow, "packets in the first congestion window")
}

// checkWindow refuses a --window of zero, which a link would take for the default.
func checkWindow(l link.Link) error {
	if l.Window == 0 {
		return errors.New("--window must be at least 1 packet")
	}
	return nil
}

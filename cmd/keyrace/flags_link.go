package main

import (
	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/internal/measure/link"
)

func registerLink(cmd *cobra.Command, l *link.Link) {
	flags := cmd.Flags()
	flags.Var(&l.Rate, "rate", "the link's bits a second, such as 5.5kbit")
	flags.DurationVar(&l.RTT, "rtt", 0, "the link's round-trip time, such as 80ms")
	flags.IntVar(&l.MTU, "mtu", link.DefaultMTU, "bytes in the largest packet, with its headers")
	flags.IntVar(&l.HeaderBytes, "header-bytes", link.DefaultHeaderBytes, "bytes of headers in each packet")
}

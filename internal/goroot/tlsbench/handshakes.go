package main

import (
	"fmt"
	"go/version"
	"os"
	"runtime"
	"text/tabwriter"
)

// A turn is long enough to include the collector's work.
const handshakesInTurn = 100

// A trial is one kind of handshake in one program.
type trial struct {
	worker             *worker
	group, certificate string
	// server and client hold the µs of a handshake, for each round.
	server, client []float64
}

func (t *trial) takeTurn() error {
	if _, err := fmt.Fprintln(t.worker.in, t.group, t.certificate, handshakesInTurn); err != nil {
		return err
	}
	var server, client float64
	if _, err := fmt.Fscanln(t.worker.out, &server, &client); err != nil {
		return err
	}
	t.server = append(t.server, server/handshakesInTurn/1000)
	t.client = append(t.client, client/handshakesInTurn/1000)
	return nil
}

func compareHandshakes(plainProgram, ourProgram string, rounds int) error {
	plain, err := start(plainProgram, "handshakes")
	if err != nil {
		return err
	}
	defer plain.stop()
	ours, err := start(ourProgram, "handshakes")
	if err != nil {
		return err
	}
	defer ours.stop()

	certificates := []string{"ECDSA", "ECDSA+CA"}
	if version.Compare(runtime.Version(), "go1.27") >= 0 {
		certificates = append(certificates, "ML-DSA-44", "ML-DSA-44+CA")
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "certificate\tbuilt with\tgroup\tserver µs\tratio\tclient µs\tratio")
	for _, certificate := range certificates {
		hybrid := &trial{worker: ours, group: "X25519MLKEM768", certificate: certificate}
		trials := []*trial{
			{worker: plain, group: "X25519", certificate: certificate},
			{worker: plain, group: "X25519MLKEM768", certificate: certificate},
			hybrid,
		}
		for round := range rounds {
			for i := range trials {
				if err := trials[(round+i)%len(trials)].takeTurn(); err != nil {
					return err
				}
			}
		}
		for _, t := range trials {
			builder := "go"
			if t.worker == ours {
				builder = "keyrace go"
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%.0f\t%.2fx\t%.0f\t%.2fx\n", certificate, builder, t.group,
				median(t.server), medianRatio(t.server, hybrid.server), median(t.client), medianRatio(t.client, hybrid.client))
		}
	}
	return table.Flush()
}

// medianRatio divides times from the same round, which met much the same load.
func medianRatio(times, base []float64) float64 {
	ratios := make([]float64, len(times))
	for i := range times {
		ratios[i] = times[i] / base[i]
	}
	return median(ratios)
}

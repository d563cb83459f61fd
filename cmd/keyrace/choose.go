package main

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/choose"
	"github.com/keyrace/keyrace/internal/analyse/resultfile"
	"github.com/keyrace/keyrace/internal/base/suggest"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/race/lineup"
)

func chooseCommand() *cobra.Command {
	need := choose.Need{Link: link.Link{Rate: 100e6}}
	var kind, side, by, message string
	var format summaryFormat
	cmd := &cobra.Command{
		Use:   "choose [FILE]",
		Short: "Rank key exchanges or signatures, by time, energy or bytes",
		Long: "Rank the schemes that meet a security level, adding the cost of their bytes on a link to\n" +
			"the cost of computing. The times come from a results file, or else from a race of a few seconds.\n" +
			"By default it asks for level 3, prefers a hybrid, and says what less would save.\n" +
			"A broken, weak or superseded scheme is never recommended. For TLS, see keyrace plan.",
		Example: "  keyrace choose --rate 1gbit --rtt 30ms --side server\n" +
			"  keyrace choose --kind signature --message 1MB\n" +
			"  keyrace choose results.json --level 1 --bare --rate 5.5kbit --mtu 242 --slower 300 --side client",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			var badKind, badSide, badCost, badMessage error
			if kind != "" {
				need.Kind, badKind = suggest.OneOf("kind", kind, []bench.Kind{bench.KindKEM, bench.KindSignature})
			}
			if side != "" {
				need.Side, badSide = suggest.OneOf("side", side, choose.Sides)
			}
			if message != "" {
				need.MessageBytes, badMessage = parseMessageSize(message)
			}
			need.By, badCost = suggest.OneOf("cost", by, []choose.Cost{choose.Time, choose.Energy, choose.Bytes})
			if err := cmp.Or(badKind, badSide, badCost, badMessage, need.Check(), format.check()); err != nil {
				return err
			}
			results, err := timesFor(cmd.Context(), need, files)
			if err != nil {
				return err
			}
			advice, err := choose.Rank(results, need)
			if err != nil {
				warn(results.Warnings) // They may be why figures are missing.
				return err
			}
			defer warn(advice.Warnings)
			return format.print(render.Advice(advice))
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&need.Level, "level", choose.DefaultLevel, "the least NIST level, from 1 to 5, or 0 for any")
	flags.BoolVar(&need.Bare, "bare", false, "do not prefer a hybrid: rank bare post-quantum schemes beside them")
	flags.BoolVar(&need.Unchecked, "unchecked", false, "rank foreign code too that keyrace knows only by its name and sizes")
	flags.BoolVar(&need.Classical, "classical", false, "quantum attacks do not matter: rank classical schemes too")
	flags.StringVar(&kind, "kind", "", "what to rank: kem or signature (default kem, unless the flags or the file are for signatures)")
	flags.StringVar(&message, "message", "", "the `SIZE` of what is signed, such as 1MB (default the file's shortest, or 32)")
	flags.StringVar(&side, "side", "", "whose computing counts: client, server or both (the default); for a signature, signer, verifier (the default) or both")
	flags.StringVar(&by, "by", "time", "rank by time, energy or bytes")
	flags.Float64Var(&need.Slower, "slower", 1, "estimate for a device that computes `N` times as slowly")
	flags.Float64Var(&need.Watts, "watts", 0, "estimate the energy of computing from the device's power, where it was not measured")
	flags.Float64Var(&need.JoulesPerByte, "joules-per-byte", 0, "the energy of each byte sent or received")
	registerLink(cmd, &need.Link)
	format.register(cmd)
	return cmd
}

// timesFor reads the file, or else races the schemes that could be recommended.
func timesFor(ctx context.Context, need choose.Need, files []string) (*bench.Results, error) {
	if len(files) > 0 {
		results, err := readResults(ctx, files[0])
		if err == nil {
			results.SetWarnings(resultfile.WarningsOf(files[0], results))
		}
		return results, err
	}
	if need.By == choose.Energy && need.Watts == 0 && need.JoulesPerByte == 0 {
		return nil, choose.ErrNoEnergy
	}
	need, err := need.Settle(bench.NewResults())
	if err != nil {
		return nil, err
	}
	impls := need.Candidates(lineup.InProcess().Implementations) // Foreign libraries would make the race long.
	flags := timingFlags{options: bench.Options{Total: 4 * time.Second, Ops: need.Ops()}}
	if need.ForSignatures() {
		flags.options.MessageBytes = []int{need.MessageBytes}
	}
	clearBar := flags.showProgress()
	defer clearBar()
	results, err := bench.Run(ctx, impls, flags.options)
	if err == nil && len(results.Failed()) > 0 {
		err = failure{errors.New(results.Failed()[0].ID + ": " + results.Failed()[0].Error)}
	}
	return results, err
}

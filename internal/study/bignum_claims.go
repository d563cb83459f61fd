package study

import (
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study/bignum/mulmethod"
)

var (
	integerMethods = []mulmethod.Method{mulmethod.Classic, mulmethod.Comba, mulmethod.KCM}
	floatMethods   = []mulmethod.Method{mulmethod.FloatUnrolled, mulmethod.FloatLooped}
)

func bignumClaims(r *bench.Results) []bench.Claim {
	claims := []bench.Claim{classicNeverWins(r)}
	for _, bits := range miraclSizes {
		winner, rival := mulmethod.KCM, mulmethod.Comba
		if bits <= 512 {
			winner, rival = rival, winner
		}
		claims = append(claims, allFaster(fmt.Sprintf("Of the integer methods, %s wins at %d bits", winner.Name, bits),
			measuredMethods(r, bits, mulmethod.Classic, rival), measuredMethods(r, bits, winner)))
	}
	// At these sizes it won on both the 80486 and the Pentium.
	for _, bits := range []int{512, 1024} {
		claims = append(claims, someFaster(fmt.Sprintf("Floating point wins at %d bits, as it did until the Pentium Pro", bits),
			measuredMethods(r, bits, integerMethods...), measuredMethods(r, bits, floatMethods...)))
	}

	// Each method is judged at its greatest size, where its fixed costs count least.
	for _, doubling := range []struct {
		method mulmethod.Method
		bits   int
		factor float64
	}{
		{mulmethod.Classic, 8192, 8}, {mulmethod.Comba, 2048, 8}, {mulmethod.KCM, 8192, 6},
		{mulmethod.FloatUnrolled, 2048, 8}, {mulmethod.FloatLooped, 8192, 8},
	} {
		text := fmt.Sprintf("With %s, %d bits cost about %g times what %d do", doubling.method.Name, doubling.bits, doubling.factor, doubling.bits/2)
		claims = append(claims, aboutTimes(text, doubling.factor,
			cost{byMethod(r, doubling.bits, doubling.method)}, cost{byMethod(r, doubling.bits/2, doubling.method)}))
	}

	for _, bits := range []int{1024, 2048} {
		claims = append(claims, aboutTimes(fmt.Sprintf("RSA-%d decryption costs two exponentiations of half its size", bits), 2,
			cost{rsaDecrypt(fmt.Sprint("rsa-", bits)).in(r)}, cost{plainExp(bits / 2).in(r)}))
	}
	return append(claims, precomputationClaims(r)...)
}

// someFaster claims that one of the fast rows beats each of the slow ones.
func someFaster(text string, slow, fast []*bench.Result) bench.Claim {
	var candidates []bench.Claim
	for _, row := range fast {
		candidates = append(candidates, allFaster(text, slow, []*bench.Result{row}))
	}
	return anyOf(text, candidates)
}

// classicNeverWins claims that at every size, another of the paper's methods is faster.
func classicNeverWins(r *bench.Results) bench.Claim {
	const text = "The classic method is never the best"
	rivals := slices.Concat(integerMethods[1:], floatMethods)
	var sizes []bench.Claim
	for _, bits := range miraclSizes {
		sizes = append(sizes, someFaster(text, measuredMethods(r, bits, mulmethod.Classic), measuredMethods(r, bits, rivals...)))
	}
	return allOf(text, sizes)
}

func precomputationClaims(r *bench.Results) (claims []bench.Claim) {
	for _, plain := range miraclOperations {
		for _, prepared := range miraclOperations {
			if plain.ours == ibe(plain.ours.op, "") && prepared.ours == ibe(plain.ours.op, precomputed) {
				claims = append(claims, speedUp("Precomputation speeds up "+plain.name, plain.time/prepared.time,
					cost{plain.ours.in(r)}, cost{prepared.ours.in(r)}))
			}
		}
	}
	return claims
}

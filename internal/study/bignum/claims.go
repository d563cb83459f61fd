package bignum

import (
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/bignum/mulmethod"
	"github.com/keyrace/keyrace/internal/study/claim"
)

var (
	integerMethods = []mulmethod.Method{mulmethod.Classic, mulmethod.Comba, mulmethod.KCM}
	floatMethods   = []mulmethod.Method{mulmethod.FloatUnrolled, mulmethod.FloatLooped}
)

func claims(r *bench.Results) []bench.Claim {
	return slices.Concat(
		[]bench.Claim{classicClaim(r)},
		integerClaims(r),
		floatClaims(r),
		doublingClaims(r),
		rsaClaims(r),
		precomputationClaims(r),
	)
}

// classicClaim says that at every size, another of the paper's methods is faster.
func classicClaim(r *bench.Results) bench.Claim {
	const text = "The classic method is never the best"
	others := []mulmethod.Method{mulmethod.Comba, mulmethod.KCM, mulmethod.FloatUnrolled, mulmethod.FloatLooped}
	var bySize []bench.Claim
	for _, bits := range miraclSizes {
		bySize = append(bySize, claim.SomeFaster(text, measuredMethods(r, bits, mulmethod.Classic), measuredMethods(r, bits, others...)))
	}
	return claim.AllOf(text, bySize)
}

// integerClaims say that Comba's method is the fastest up to 512 bits, and KCM above.
func integerClaims(r *bench.Results) []bench.Claim {
	var all []bench.Claim
	for _, bits := range miraclSizes {
		fastest, other := mulmethod.KCM, mulmethod.Comba
		if bits <= 512 {
			fastest, other = mulmethod.Comba, mulmethod.KCM
		}
		text := fmt.Sprintf("Of the integer methods, %s wins at %d bits", fastest.Name, bits)
		all = append(all, claim.AllFaster(text, measuredMethods(r, bits, mulmethod.Classic, other), measuredMethods(r, bits, fastest)))
	}
	return all
}

// floatClaims are for the sizes at which floating point won on both the 80486 and the Pentium.
func floatClaims(r *bench.Results) []bench.Claim {
	var all []bench.Claim
	for _, bits := range []int{512, 1024} {
		text := fmt.Sprintf("Floating point wins at %d bits, as it did until the Pentium Pro", bits)
		all = append(all, claim.SomeFaster(text, measuredMethods(r, bits, integerMethods...), measuredMethods(r, bits, floatMethods...)))
	}
	return all
}

// doublingClaims say what twice the bits cost. Each method is judged at its greatest
// size, where its fixed costs count least.
func doublingClaims(r *bench.Results) []bench.Claim {
	doublings := []struct {
		method mulmethod.Method
		bits   int
		factor float64
	}{
		{mulmethod.Classic, 8192, 8},
		{mulmethod.Comba, 2048, 8},
		{mulmethod.KCM, 8192, 6},
		{mulmethod.FloatUnrolled, 2048, 8},
		{mulmethod.FloatLooped, 8192, 8},
	}
	var all []bench.Claim
	for _, d := range doublings {
		text := fmt.Sprintf("With %s, %d bits cost about %g times what %d do", d.method.Name, d.bits, d.factor, d.bits/2)
		full := study.Cost{methodRow(r, d.bits, d.method)}
		half := study.Cost{methodRow(r, d.bits/2, d.method)}
		all = append(all, claim.AboutTimes(text, d.factor, full, half))
	}
	return all
}

func rsaClaims(r *bench.Results) []bench.Claim {
	var all []bench.Claim
	for _, bits := range []int{1024, 2048} {
		text := fmt.Sprintf("RSA-%d decryption costs two exponentiations of half its size", bits)
		decryption := study.Cost{rsaDecrypt(fmt.Sprintf("rsa-%d", bits)).Find(r)}
		halfSize := study.Cost{plainExp(bits / 2).Find(r)}
		all = append(all, claim.AboutTimes(text, 2, decryption, halfSize))
	}
	return all
}

// precomputationClaims compare each operation that was published with and without
// precomputation.
func precomputationClaims(r *bench.Results) []bench.Claim {
	var all []bench.Claim
	for _, plain := range miraclOperations {
		if plain.ours.Variant != "" {
			continue
		}
		wanted := plain.ours
		wanted.Variant = precomputed
		i := slices.IndexFunc(miraclOperations, func(o miraclOperation) bool { return o.ours == wanted })
		if i < 0 {
			continue
		}
		published := plain.time / miraclOperations[i].time
		all = append(all, claim.SpeedUp("Precomputation speeds up "+plain.name, published,
			study.Cost{plain.ours.Find(r)}, study.Cost{wanted.Find(r)}))
	}
	return all
}

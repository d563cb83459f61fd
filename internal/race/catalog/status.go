package catalog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
)

// Reviewed is the day on which every status was last checked against the sources
// in docs/schemes.md.
const Reviewed = "2026-12-29"

// A foreignFamily is what is known of all the schemes whose names begin alike.
type foreignFamily struct {
	family string
	// prefixes holds the [Letters] with which their names begin, separated by spaces.
	prefixes string
	status   bench.Status
	note     string
	// random names the ops whose cost varies widely from call to call.
	random []string
	// current, if it is set, has the only sizes to which the status applies.
	// earlier has those of the sets that they replaced.
	current, earlier []sizes
}

// sizes are the bytes of a public key, and of a ciphertext or a signature.
type sizes struct{ public, sent bench.Count }

func sizesOf(s bench.Scheme) sizes {
	return sizes{s.PublicBytes, s.CiphertextBytes + s.SignatureBytes}
}

var (
	randomKeys       = []string{bench.OpKeygen, bench.OpExchange}
	randomSignatures = []string{bench.OpSign}
)

const (
	notSelected  = "NIST did not select it."
	inThirdRound = "NIST took it into the third round of its additional signatures in 2026."
	replaced     = "A later round replaced this parameter set."
	unreviewed   = "keyrace knows no parameter set of this family with these sizes."
)

// foreignFamilies is searched in order.
var foreignFamilies = []foreignFamily{
	{
		family: "slh-dsa", prefixes: "slhdsa", status: bench.StatusStandard, note: "FIPS 205.",
		current: []sizes{{32, 7856}, {32, 17088}, {48, 16224}, {48, 35664}, {64, 29792}, {64, 49856}},
	},
	{family: "ml-dsa", prefixes: "mldsa", random: randomSignatures},
	{
		family: "hqc", prefixes: "hqc", status: bench.StatusCandidate, note: "NIST selected HQC in 2025.",
		current: []sizes{{2241, 4433}, {4514, 8978}, {7237, 14421}},
		earlier: []sizes{{2249, 4433}, {4522, 8978}, {7245, 14421}, {2249, 4481}, {4522, 9026}, {7245, 14469}},
	},
	{family: "falcon", prefixes: "falcon", status: bench.StatusCandidate, note: "NIST selected Falcon in 2022.", random: []string{bench.OpKeygen}},
	{
		family: "classic-mceliece", prefixes: "classicmceliece mceliece", status: bench.StatusWeak, random: randomKeys,
		note: "Weis estimates key recovery at 2^94 to 2^102 bit operations for every set, ePrint 2026/1984. " +
			"The attack is heuristic, and not practical.",
	},
	{family: "efrodokem", prefixes: "efrodokem", status: bench.StatusCandidate, note: "FrodoKEM without its salt: a key pair must serve few ciphertexts."},
	{family: "frodokem", prefixes: "frodokem", status: bench.StatusSuperseded, note: "This is not the current, salted FrodoKEM."},
	{
		family: "bike", prefixes: "bike", status: bench.StatusCandidate, note: notSelected,
		current: []sizes{{1541, 1573}, {3083, 3115}, {5122, 5154}},
	},
	{family: "ntru-prime", prefixes: "sntrup", status: bench.StatusCandidate, note: notSelected + " OpenSSH uses sntrup761."},
	{family: "ntru", prefixes: "ntruhps ntruhrss", status: bench.StatusCandidate, note: notSelected},
	{
		family: "mayo", prefixes: "mayo", status: bench.StatusCandidate,
		note:    inThirdRound + " That round's version blocks a forgery attack; sizes do not tell it from round 2 for MAYO-3 and MAYO-5.",
		current: []sizes{{1456, 464}, {2928, 239}, {2986, 681}, {5554, 964}},
		earlier: []sizes{{1420, 454}, {1168, 321}, {5488, 180}, {2656, 577}, {5008, 838}},
	},
	// SNOVA's third round names its sets by level, as in SNOVA_I_K, and earlier ones by their parameters.
	{family: "snova", prefixes: "snovai snovav", status: bench.StatusCandidate, note: inThirdRound},
	{
		family: "snova", prefixes: "snova",
		earlier: []sizes{{1016, 248}, {4112, 376}, {6006, 286}, {8016, 576}, {15204, 381}, {9842, 106}, {31266, 152}, {71890, 204}},
	},
	{family: "mqom", prefixes: "mqom2", status: bench.StatusSuperseded, note: replaced},
	{family: "mqom", prefixes: "mqom", status: bench.StatusCandidate, note: inThirdRound},
	{family: "cross", prefixes: "crossrsdp", status: bench.StatusCandidate, note: "NIST dropped it from its additional signatures in 2026."},
	{
		family: "uov", prefixes: "uov ovi ovv ov16 ov256", status: bench.StatusCandidate, note: inThirdRound,
		current: []sizes{
			{412160, 96}, {66576, 96}, {321300, 135}, {46591, 135}, {1347912, 209}, {189232, 209}, {3232320, 275}, {446992, 275},
		},
	},
	{family: "hawk", prefixes: "hawk"},
	{family: "kyber", prefixes: "kyber", status: bench.StatusSuperseded, note: "Kyber became ML-KEM, FIPS 203."},
	{family: "dilithium", prefixes: "dilithium", status: bench.StatusSuperseded, note: "Dilithium became ML-DSA, FIPS 204.", random: randomSignatures},
	{family: "sphincs", prefixes: "sphincs", status: bench.StatusSuperseded, note: "SPHINCS+ became SLH-DSA, FIPS 205."},
	{family: "sike", prefixes: "sike sidh", status: bench.StatusBroken, note: "Castryck and Decru recover its keys, ePrint 2022/975."},
	{family: "rainbow", prefixes: "rainbow", status: bench.StatusBroken, note: "Beullens recovers its level-1 keys, ePrint 2022/214."},
}

// A weakSet is a parameter set that an attack puts below the level that it claims.
type weakSet struct {
	family, name string
	sizes        []sizes
	bits         bench.Count
	attack       string
}

const (
	snovaAttack = "Bros et al., ePrint 2026/237"
	uovAttack   = "Furue and Ikematsu, ePrint 2026/298"
	hawkAttack  = "Straznickas and Weis, 2026"
)

var weakSets = []weakSet{
	{"classic-mceliece", "Classic McEliece", []sizes{
		{261120, 96}, {524160, 156}, {1044992, 208}, {1047319, 194}, {1357824, 208},
		{261120, 128}, {524160, 188}, {1044992, 240}, {1047319, 226}, {1357824, 240}, // with a hash that confirms the plaintext
	}, 94, "Weis, ePrint 2026/1984; heuristic, not practical, and up to 2^102 for some sets"},
	{"mayo", "round 2's MAYO-2", []sizes{{4912, 186}}, 113, "Ran, ePrint 2025/1143"},
	{"snova", "SNOVA (37, 17, 2)", []sizes{{9842, 124}}, 103, snovaAttack},
	{"snova", "SNOVA (25, 8, 3)", []sizes{{2320, 165}}, 110, snovaAttack},
	{"snova", "SNOVA (56, 25, 2)", []sizes{{31266, 178}}, 140, snovaAttack},
	{"snova", "SNOVA (24, 5, 5)", []sizes{{1579, 379}}, 155, snovaAttack},
	{"snova", "SNOVA (75, 33, 2)", []sizes{{71890, 232}}, 180, snovaAttack},
	{"snova", "SNOVA (29, 6, 5)", []sizes{{2716, 454}}, 181, snovaAttack},
	{"uov", "round 2's UOV-Ip", []sizes{{278432, 128}, {43576, 128}}, 128, uovAttack},
	{"uov", "round 2's UOV-III", []sizes{{1225440, 200}, {189232, 200}}, 182, uovAttack},
	{"uov", "round 2's UOV-V", []sizes{{2869440, 260}, {446992, 260}}, 223, uovAttack},
	{"hawk", "HAWK-512", []sizes{{1024, 555}}, 108, hawkAttack},
	{"hawk", "HAWK-1024", []sizes{{2440, 1221}}, 182, hawkAttack},
}

func familyOf(name string) foreignFamily {
	letters := Letters(name)
	for _, known := range foreignFamilies {
		for prefix := range strings.FieldsSeq(known.prefixes) {
			if strings.HasPrefix(letters, prefix) {
				return known
			}
		}
	}
	return foreignFamily{}
}

// Annotate adds what its name and sizes tell of a scheme that only foreign code
// has. An unknown one is left as it is.
func Annotate(scheme bench.Scheme) bench.Scheme {
	known := familyOf(scheme.Name)
	size := sizesOf(scheme)
	// A weak set is known by its sizes even under an unknown name.
	weak := slices.IndexFunc(weakSets, func(set weakSet) bool {
		return slices.Contains(set.sizes, size) && (known.family == set.family || known.family == "")
	})
	// With its digest μ made outside, ML-DSA is still the standard.
	pure, isPure := Find(strings.TrimSuffix(scheme.Name, "-extmu"))
	switch {
	case weak >= 0:
		set := weakSets[weak]
		known.family, known.status = set.family, bench.StatusWeak
		scheme.ClassicalBits = set.bits
		known.note = fmt.Sprintf("It has the sizes of %s, which an attack of about 2^%d operations puts below its claimed level (%s).",
			set.name, set.bits, set.attack)
	case isDraft(scheme.Name):
		known.status, known.note = bench.StatusSuperseded, "This is a version from before the final standard."
	case known.family == "":
		return scheme
	case isPure && SameSizes(scheme, pure.Scheme):
		known.status = pure.Status
	case slices.Contains(known.earlier, size):
		known.status, known.note = bench.StatusSuperseded, replaced
	case known.current != nil && !slices.Contains(known.current, size):
		known.status, known.note = "", unreviewed
	}
	scheme.Family = known.family
	scheme.Status = known.status
	scheme.StatusReviewed = Reviewed
	scheme.RandomOps = known.random
	scheme.Note = strings.TrimSpace(known.note + " " + scheme.Note)
	if known.status == bench.StatusWeak || known.status == bench.StatusBroken {
		scheme.NISTLevel = 0 // The claim does not hold.
	}
	return scheme
}

// Current returns the facts of a scheme from a results file as they are known
// today, unless the file's are as recent.
func Current(saved bench.Scheme) bench.Scheme {
	if saved.StatusReviewed >= Reviewed {
		return saved
	}
	if entry, ok := Match(saved); ok {
		current := entry.Scheme
		current.Name = saved.Name // The file's rows refer to it.
		return current
	}
	bare := saved
	bare.Note = "" // It explains the old status.
	current := Annotate(bare)
	if current.Status == saved.Status {
		current.Note = saved.Note
	}
	return current
}

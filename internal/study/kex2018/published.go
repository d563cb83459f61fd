package kex2018

import "github.com/keyrace/keyrace/bench"

// A group says which claims a scheme takes part in.
type group int

const (
	fastestTwo       group = iota // the paper's two fastest of all
	thirdFastest                  // its third fastest post-quantum scheme
	otherPostQuantum              // its other post-quantum schemes
	classical
	forScale // not in the paper
)

// counts are the two sizes or the two security levels of a scheme.
type counts [2]bench.Count

// A scheme has the paper's figures, where zero means none, and notes on why ours differ.
type scheme struct {
	name  string
	group group
	// bytes go from A to B and back. bits are classical and quantum.
	bytes, bits         counts
	bytesNote, bitsNote string
}

const (
	noteNewPrime = "A also sends its new prime"
	noteNIST80   = "NIST says at most 80"
	noteP503     = "broken in 2022; even in 2018, liboqs claimed only 126/84"
	noteP751     = "broken in 2022; even in 2018, liboqs claimed only 188/125"
)

var schemes = []scheme{
	{"frodo-recommended", otherPostQuantum, counts{11377, 11296}, counts{144, 130},
		"liboqs sent 11280 and 11288; keyrace adds the matrix's 16-byte seed", ""},
	{"bcns15", thirdFastest, counts{4096, 4096}, counts{86, 87},
		"the reply also has 128 bytes of hints", "the estimate that gives 86 gives 78 quantum bits"},
	{"ln16", fastestTwo, counts{1824, 2048}, counts{128, 112}, "", "its authors claim 128 for both"},
	{"newhope", fastestTwo, counts{1824, 2048}, counts{229, 206}, "", "its authors' final script gives 281/255"},
	{"sidh-p503", otherPostQuantum, counts{378, 378}, counts{192, 128}, "", noteP503},
	{"sidh-p751", otherPostQuantum, counts{564, 564}, counts{256, 192}, "", noteP751},
	{"sike-p503", otherPostQuantum, counts{378, 402}, counts{192, 128}, "", noteP503},
	{"sike-p751", otherPostQuantum, counts{564, 596}, counts{256, 192}, "", noteP751},
	{"dh-512", classical, counts{64, 64}, counts{50}, noteNewPrime, "broken in 2015, by Logjam"},
	{"dh-1024", classical, counts{128, 128}, counts{73}, noteNewPrime, noteNIST80},
	{"dh-1024-fixed", classical, counts{128, 128}, counts{73}, "", noteNIST80},
	{"ecdh-p256", classical, counts{32, 32}, counts{136},
		"32 is x alone; a point is 65 bytes, or 33 compressed", "NIST says 128"},
	{"rsa-1024", classical, counts{128, 128}, counts{73}, "", noteNIST80},
	{"rsa-2048", classical, counts{256, 256}, counts{103}, "", "NIST says 112"},
	{"rsa-3072", classical, counts{384, 384}, counts{128}, "", ""},
	{name: "ml-kem-768", group: forScale, bytesNote: "for scale", bitsNote: "for scale"},
	{name: "x25519", group: forScale, bytesNote: "for scale", bitsNote: "for scale"},
}

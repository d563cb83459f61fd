package bignum

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/modexp"
	"github.com/keyrace/keyrace/internal/study"
)

// MIRACL's figures, all in milliseconds. Zero stands for one that is not given.

var miraclSizes = []int{256, 512, 1024, 2048, 4096, 8192}

// miraclByMethod is from Scott's paper, with the scale of its charts removed:
// a row for each of miraclSizes, and a column for each of the five methods.
var miraclByMethod = []struct {
	processor, clock string
	times            [6][5]float64
}{
	{"80486DX", "33 MHz", [6][5]float64{
		{84, 66, 82, 69, 73},
		{515, 429, 456, 400, 404},
		{3714, 3160, 2833, 2805, 2805},
		{28250, 23400, 17833, 20200, 20000},
		{220000, 0, 111000, 0, 161000},
		{1737000, 0, 678000, 0, 1275000},
	}},
	{"Pentium", "60 MHz", [6][5]float64{
		{17.9, 12.3, 15.5, 12.9, 16.8},
		{91, 73.7, 81.4, 52.1, 70},
		{597, 530, 500, 351, 410.2},
		{4290, 3850, 3100, 2440, 2550},
		{32750, 0, 19500, 0, 18330},
		{260000, 0, 120000, 0, 145000},
	}},
	{"Pentium Pro", "200 MHz", [6][5]float64{
		{4.215, 2.62, 0, 3.46, 4.65},
		{19.65, 12.87, 16.09, 15.4, 20.55},
		{119.1, 90.9, 91.45, 102.2, 111},
		{821, 673.3, 567.4, 810, 660},
		{6120, 0, 3552, 0, 4700},
		{47330, 0, 22300, 0, 34660},
	}},
}

const (
	pentiumII  = "Pentium II, 233 MHz"
	arm7       = "ARM7TDMI, 80 MHz"
	pentiumIII = "Pentium III, 1 GHz"
)

var miraclBestSizes = []int{512, 1024, 2048, 4096}

// miraclBest is the web page's table of the best method at each of miraclBestSizes.
var miraclBest = []struct {
	machine string
	times   [4]float64
}{
	{"80486DX, 33 MHz", [4]float64{370, 2833, 17833, 111000}},
	{"Pentium, 60 MHz", [4]float64{48, 353, 2452, 18500}},
	{"Pentium Pro, 180 MHz", [4]float64{12, 90, 564, 3551}},
	{pentiumII, [4]float64{10, 80, 510, 3250}},
}

// A miraclOperation is a public-key operation on the web page, and our row for it.
type miraclOperation struct {
	name, machine string
	time          float64
	ours          study.Query
}

func plainExp(bits int) study.Query { return study.Query{Scheme: modexp.Name(bits), Op: modexp.OpExp} }

func rsaDecrypt(scheme string) study.Query { return study.Query{Scheme: scheme, Op: bench.OpDecaps} }

func verification(scheme, variant string) study.Query {
	return study.Query{Scheme: scheme, Variant: variant, Op: bench.OpVerify}
}

func ibe(op, variant string) study.Query {
	return study.Query{Scheme: "bf-ibe-512", Variant: variant, Op: op}
}

const (
	generalReduction = catalog.VariantGeneralReduction
	precomputed      = catalog.VariantPrecomputed
)

var miraclOperations = []miraclOperation{
	{"RSA-1024 decryption", pentiumII, 20, rsaDecrypt("rsa-1024")},
	{"RSA-2048 decryption", pentiumII, 160, rsaDecrypt("rsa-2048")},
	{"DSA-1024 verification", pentiumII, 16, verification("dsa-1024", "")},
	{"DSA-2048 verification", pentiumII, 79, verification("dsa-2048", "")},
	{"ECDSA verification, 160 bits", pentiumII, 11, verification("ecdsa-p160", generalReduction)},
	{"ECDSA verification, 256 bits", pentiumII, 26, verification("ecdsa-p256", generalReduction)},
	{"ECDSA verification, P-192", pentiumII, 9, verification("ecdsa-p192", "")},
	{"ECDSA verification, P-224", pentiumII, 13, verification("ecdsa-p224", "")},
	{"RSA-1024 decryption", arm7, 120, rsaDecrypt("rsa-1024")},
	{"point multiplication, P-192", arm7, 38, study.Query{Scheme: "ecdsa-p192", Op: catalog.OpMul}},
	{"point multiplication, P-224", arm7, 53, study.Query{Scheme: "ecdsa-p224", Op: catalog.OpMul}},
	{"IBE encryption", pentiumIII, 35, ibe(bench.OpEncrypt, "")},
	{"IBE decryption", pentiumIII, 27, ibe(bench.OpDecrypt, "")},
	{"Tate pairing", pentiumIII, 20, ibe(catalog.OpPairing, "")},
	{"IBE encryption, precomputed", pentiumIII, 22, ibe(bench.OpEncrypt, precomputed)},
	{"IBE decryption, precomputed", pentiumIII, 17, ibe(bench.OpDecrypt, precomputed)},
	{"Tate pairing, precomputed", pentiumIII, 8.6, ibe(catalog.OpPairing, precomputed)},
}

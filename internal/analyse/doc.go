// Package analyse is the wing that works out answers: choose ranks key exchanges
// for a link, compare finds what changed between two runs, doctor describes the
// machine, verify checks code against test vectors, and resultfile reads saved results.
//
// Each returns plain data, which the present wing lays out. They may import bench,
// base, crypto, measure and race, but not present or study.
package analyse

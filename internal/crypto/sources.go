package crypto

import "embed"

// Sources holds the source of the packages that keyrace go copies into Go's standard
// library, and of some others. A program pays for it only if it imports this package.
//
// A pattern cannot exclude a suffix, so these leave out the tests by the letters before
// ".go". A test in internal/goroot names any file that is needed and that they miss.
//
//go:embed */*[^t].go */*/*[^t].go */*/*[^s]t.go arith/field/p25519/*[^t].go
//go:embed */*.s symmetric/*/*.s scheme/[mx]*/*.s arith/c*/*.s arith/field/*.s arith/field/p25519/*.s
var Sources embed.FS

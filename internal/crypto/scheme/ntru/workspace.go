package ntru

import "github.com/keyrace/keyrace/internal/crypto/scratch"

// These pools lend the values that would make the stack too large. Each is zero when lent.
var (
	publicKeys   scratch.Pool[PublicKey]
	generations  scratch.Pool[generation]
	inversions   scratch.Pool[inversion]
	halfProducts scratch.Pool[halfProduct]
	decryptions  scratch.Pool[decryption]
)

type generation struct {
	inverse, h poly
	twice      doubled
}

type inversion struct {
	f, factor poly
	twice     doubled
}

type halfProduct struct {
	half  poly
	twice doubled
}

type decryption struct {
	e, masked poly
	twice     doubled
}

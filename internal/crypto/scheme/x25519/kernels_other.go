//go:build !amd64 || purego

package x25519

func ladder(k *Scalar, u *element) fraction { return ladderGeneric(k, u) }

func sumDigits(sum *extended, table *[groups]rows, all *[groups]digits) {
	sumDigitsGeneric(sum, table, all)
}
